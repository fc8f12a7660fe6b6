package server

import (
	"context"
	"encoding/json"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"cthulhoid/judge/server/internal/hosted"
)

// startPage serves the rig's folder with its page, against a real mailbox or as the embedded post office.
func (r *rig) startPage(local bool) {
	r.t.Helper()
	address := "127.0.0.1:0"
	if r.options.PageListener != nil {
		address = r.options.PageListener.Addr().String()
	}
	listener, err := new(net.ListenConfig).Listen(r.t.Context(), "tcp", address)
	must(r.t, err)
	r.options.PageListener, r.options.Random = listener, rand.NewChaCha8([32]byte{})
	if local {
		r.startWith(func(ctx context.Context, j *Judge) error { return j.ServeLocal(ctx, r.office) })
	} else {
		r.start()
	}
}

func (r *rig) site() string { return "http://" + r.options.PageListener.Addr().String() }

func at(power string) string { return strings.ToLower(power) + "@example.org" }

// startEurope starts a standard game called demo, in which England and France are people.
func (r *rig) startEurope() {
	r.t.Helper()
	r.say(gm, "CREATE demo "+password+" standard")
	for _, power := range []string{"England", "France"} {
		r.say(at(power), "JOIN demo "+password+" "+power)
	}
	r.say(gm, signOn+"START")
}

// farApart are set-ups that leave South America to Yig.
var farApart = map[string]string{
	"Cthulhu": "2A/F Syd, F Mel, F Bri", "Hastur": "2B Mos, B Len, B War", "Ithaqua": "2A/F Van, A Wpg, A Chi",
	"Tsathoggua": "2A/F Cap, A Joh, A Lua", "Nyogtha": "2A/F Pei, A Sha, A Can", "Glaaki": "2A/F Lon, A Par, A Ber, F Mad, A Rom",
}

// startWorld starts a Cthulhoid game called demo, with seven people, of whom all but Yig have their place.
func (r *rig) startWorld() {
	r.t.Helper()
	r.say(gm, "CREATE demo "+password)
	picks := "PICK Yig 1\n"
	for _, power := range []string{"Cthulhu", "Hastur", "Ithaqua", "Tsathoggua", "Nyogtha", "Glaaki"} {
		r.say(at(power), "JOIN demo "+password+" "+power)
		picks += "PICK " + power + " 1\nBECOME " + power + "\nSetup 1: " + farApart[power] + "\nBECOME GM\n"
	}
	r.say(yig, "JOIN demo "+password+" Yig")
	r.say(gm, signOn+picks)
}

// A visitor is one browser, without its scripts.
type visitor struct {
	t      testing.TB
	site   string
	client *http.Client
}

func (r *rig) visit() *visitor {
	jar, _ := cookiejar.New(nil)
	transport := &http.Transport{}
	r.t.Cleanup(transport.CloseIdleConnections)
	return &visitor{r.t, r.site(), &http.Client{Jar: jar, Transport: transport}}
}

func (r *rig) signIn(address string) *visitor {
	r.t.Helper()
	v := r.visit()
	v.form("/g/demo/signin", "address", address, "password", password).want(http.StatusOK)
	return v
}

type response struct {
	t testing.TB
	*http.Response
	body string
}

func (v *visitor) do(method, path, body string, header ...string) response {
	v.t.Helper()
	request, err := http.NewRequestWithContext(v.t.Context(), method, v.site+path, strings.NewReader(body))
	must(v.t, err)
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	request.Host = request.Header.Get("Host")
	answer, err := v.client.Do(request)
	must(v.t, err)
	defer answer.Body.Close()
	data, err := io.ReadAll(answer.Body)
	must(v.t, err)
	return response{v.t, answer, string(data)}
}

func (v *visitor) get(path string) response { v.t.Helper(); return v.do("GET", path, "") }

func (v *visitor) form(path string, fields ...string) response {
	v.t.Helper()
	values := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		values.Set(fields[i], fields[i+1])
	}
	return v.do("POST", path, values.Encode(), "Content-Type", "application/x-www-form-urlencoded")
}

type object = map[string]any

func (v *visitor) post(path string, body object) response {
	v.t.Helper()
	data, err := json.Marshal(body)
	must(v.t, err)
	return v.do("POST", path, string(data), "Content-Type", "application/json")
}

func (v *visitor) say(text string) response {
	v.t.Helper()
	return v.post("/g/demo/say", object{"text": text})
}

func (r response) want(status int, parts ...string) response {
	r.t.Helper()
	if r.StatusCode != status {
		r.t.Fatalf("%s gave %d, not %d:\n%.2000s", r.Request.URL.Path, r.StatusCode, status, r.body)
	}
	for _, part := range parts {
		if !strings.Contains(r.body, part) {
			r.t.Fatalf("%s lacks %q:\n%.3000s", r.Request.URL.Path, part, r.body)
		}
	}
	return r
}

func (r response) wantResult(result hosted.Result, parts ...string) {
	r.t.Helper()
	r.want(http.StatusOK, append(parts, `"result":"`+string(result)+`"`)...)
}

func (r response) lacks(parts ...string) {
	r.t.Helper()
	for _, part := range parts {
		if strings.Contains(r.body, part) {
			r.t.Fatalf("%s has %q:\n%.3000s", r.Request.URL.Path, part, r.body)
		}
	}
}

func (v *visitor) wantSignedOut() {
	v.t.Helper()
	v.say("ORDERS").want(http.StatusUnauthorized, `"result":"refused"`)
	v.get("/g/demo/view.json").want(http.StatusOK, `"signed_in":false`, `"orders":[]`)
}
