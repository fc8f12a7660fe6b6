package service

import (
	"hash/crc32"
	"runtime"
	"sync"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service/outbox"
	"cthulhoid/mail"
)

// painters bound the pictures that are painted at once. A GM's own map may take
// seconds to lay out, so it has painters apart from the built-in maps', and only one at a time.
type painters struct {
	builtin, own chan struct{}
	byMap        [64]sync.Mutex
}

func newPainters() *painters {
	return &painters{builtin: make(chan struct{}, min(runtime.GOMAXPROCS(0), slotCount/4)), own: make(chan struct{}, 2)}
}

// paint takes a turn for each picture, so that a mail with many does not hold up one with few. try runs the painting.
func (p *painters) paint(pictures []hosted.Picture, try func(func() error) error) ([]mail.File, error) {
	files := make([]mail.File, len(pictures))
	for i, picture := range pictures {
		release := p.take(picture.MapSource)
		err := try(func() (err error) {
			files[i], err = outbox.Paint(picture)
			return err
		})
		release()
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (p *painters) take(ownMap []byte) (release func()) {
	if ownMap == nil {
		p.builtin <- struct{}{}
		return func() { <-p.builtin }
	}
	turn := &p.byMap[int(crc32.ChecksumIEEE(ownMap))%len(p.byMap)]
	turn.Lock()
	p.own <- struct{}{}
	return func() {
		<-p.own
		turn.Unlock()
	}
}
