package server

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// A phone is Chromium at 390 pixels. Its scripts only look: all that changes the page is a touch, or typing.
type phone struct {
	t   *testing.T
	ctx context.Context
}

func newPhone(t *testing.T) *phone {
	path, err := exec.LookPath("chromium")
	must(t, err)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	p := &phone{t, ctx}
	p.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))

	listening, stopListening := context.WithCancel(ctx)
	messages, done := chromedp.Console(listening), make(chan struct{})
	go func() {
		defer close(done)
		for m, err := range messages {
			if err == nil && (m.IsException() || strings.Contains(m.Text, "Content Security Policy")) {
				t.Errorf("the page says: %s", m)
			}
		}
	}()
	t.Cleanup(func() { stopListening(); <-done })
	return p
}

func (p *phone) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	must(p.t, chromedp.Do(p.ctx, steps...))
}

// await runs the body of a script until it gives something other than null.
func await[T any](p *phone, what, body string) T {
	p.t.Helper()
	for began := time.Now(); ; time.Sleep(40 * time.Millisecond) {
		value, err := chromedp.Run(p.ctx, chromedp.Evaluate[*T]("(async () => {"+body+"})()", chromedp.EvalAwaitPromise))
		if err == nil && value != nil {
			return *value
		}
		if time.Since(began) > time.Minute {
			text, _ := chromedp.Run(p.ctx, chromedp.Evaluate[string](`document.querySelector("main").innerText`))
			p.t.Fatalf("gave up waiting for %s (%v) on:\n%s", what, err, text)
		}
	}
}

// sees waits for words in a part of the page, which must be no wider than the phone.
func (p *phone) sees(selector, words string) {
	p.t.Helper()
	width := await[int](p, fmt.Sprintf("%q in %s", words, selector), fmt.Sprintf(`const e = document.querySelector(%q);
		return e?.checkVisibility() && e.innerText.includes(%q) ? document.documentElement.scrollWidth : null`, selector, words))
	if width > 390 {
		p.t.Errorf("with %q the page is %d pixels wide", words, width)
	}
}

// tap scrolls to the control whose words start so, and touches it.
func (p *phone) tap(words string) {
	p.t.Helper()
	at := await[[2]float64](p, fmt.Sprintf("a control %q", words), fmt.Sprintf(`
		const e = [...document.querySelectorAll("button, a, summary, label")].find((e) =>
			e.checkVisibility() && !e.disabled && (e.ariaLabel ?? e.innerText).trim().startsWith(%q));
		if (!e) return null;
		e.scrollIntoView({block: "center"});
		await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
		const box = e.getBoundingClientRect(), at = [box.x + box.width / 2, box.y + box.height / 2];
		return e.contains(document.elementFromPoint(...at)) ? at : null`, words))
	p.do(chromedp.TapXY(at[0], at[1]))
}

// write types into the box that has the focus.
func (p *phone) write(text string) { p.t.Helper(); p.do(chromedp.KeyEvent(text)) }

// touch moves fingers, each from the first pair of its coordinates to the second.
func (p *phone) touch(fingers ...[4]float64) {
	p.t.Helper()
	p.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		const steps = 4
		for step := range steps + 2 {
			event := input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchMove, TouchPoints: []*input.TouchPoint{}}
			for i, f := range fingers {
				part := float64(step) / steps
				event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{ID: new(float64(i)), X: f[0] + (f[2]-f[0])*part, Y: f[1] + (f[3]-f[1])*part})
			}
			if step == 0 {
				event.Type = input.DispatchTouchEventTypeTouchStart
			} else if step > steps {
				event.Type, event.TouchPoints = input.DispatchTouchEventTypeTouchEnd, event.TouchPoints[:0]
			}
			if _, err := cdp.Call(ctx, target, input.DispatchTouchEvent, event); err != nil {
				return err
			}
		}
		return nil
	}))
}

// tapMap drags the map until a province is in sight, and touches it.
func (p *phone) tapMap(province string) {
	p.t.Helper()
	const middleX, middleY, reach = 170, 240, 140
	for range 20 {
		at := await[[2]float64](p, province, fmt.Sprintf(`
			await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
			const map = window.fetchedMap ??= await (await fetch(location.pathname + "/map.json")).json(), svg = document.getElementById("world");
			const spot = map.provinces.find((p) => p.label === %q), seen = svg.viewBox.baseVal;
			const x = spot.x - map.width * Math.round((spot.x - seen.x - seen.width / 2) / map.width);
			const at = new DOMPoint(x, spot.y).matrixTransform(svg.getScreenCTM());
			return [at.x, at.y]`, province))
		dx, dy := min(max(at[0]-middleX, -reach), reach), min(max(at[1]-middleY, -reach), reach)
		if middleX+dx == at[0] && middleY+dy == at[1] || at[0] > 10 && at[0] < 330 && at[1] > 64 && at[1] < 450 {
			p.do(chromedp.TapXY(at[0], at[1]))
			return
		}
		p.touch([4]float64{middleX + dx, middleY + dy, middleX, middleY})
	}
	p.t.Fatalf("%s cannot be dragged into sight", province)
}

// span is how much of the map's width is in sight.
func (p *phone) span() float64 {
	return await[float64](p, "the map", `await new Promise(requestAnimationFrame); return document.getElementById("world").viewBox.baseVal.width`)
}
