package service

import (
	"encoding/json"
	"fmt"
	"runtime"
	"sync"

	"cthulhoid/judge/internal/present/draw"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/mail"
	"cthulhoid/mapdata"
)

// mapsKept bounds the GMs' own maps that stay loaded between mails.
const mapsKept = 8

// A painter turns frozen scenes into PNGs, on as many cores as there are.
type painter struct {
	easels chan struct{}

	mu   sync.Mutex
	maps map[string]*mapdata.Map
}

func newPainter() *painter {
	return &painter{easels: make(chan struct{}, min(runtime.GOMAXPROCS(0), slotCount/4)), maps: map[string]*mapdata.Map{}}
}

func (p *painter) withEasel(paint func() error) error {
	p.easels <- struct{}{}
	defer func() { <-p.easels }()
	return paint()
}

// paint draws pictures. sources holds the file of each map that is not built in.
func (p *painter) paint(pictures []hosted.Picture, sources map[string][]byte) ([]mail.File, error) {
	var files []mail.File
	for _, picture := range pictures {
		m, err := p.mapFor(picture.Map, sources[picture.Map])
		if err != nil {
			return nil, err
		}
		var scene draw.Scene
		if err := json.Unmarshal(picture.Scene, &scene); err != nil {
			return nil, fmt.Errorf("read a scene: %w", err)
		}
		png, err := draw.Paint(m, scene)
		if err != nil {
			return nil, err
		}
		files = append(files, mail.File{Name: picture.ID, Type: "image/png", Data: png})
	}
	return files, nil
}

func (p *painter) mapFor(name string, source []byte) (*mapdata.Map, error) {
	if m, builtin := mapdata.Builtin(name); builtin {
		return m, nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if m := p.maps[name]; m != nil {
		return m, nil
	}
	m, err := mapdata.Load(source)
	if err != nil {
		return nil, fmt.Errorf("load a picture's map: %w", err)
	}
	if len(p.maps) >= mapsKept {
		clear(p.maps)
	}
	p.maps[name] = m
	return m, nil
}
