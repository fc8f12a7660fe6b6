package draw

import (
	"math"
	"slices"

	"cthulhoid/judge/internal/present/draw/raster"
)

// An icon is a small fixed drawing.
type icon uint8

const (
	noIcon icon = iota
	centreIcon
	highSeaIcon
	canalIcon
	eyeIcon
	shutEyeIcon
	wingIcon
	glassIcon
	plusIcon
	changeIcon
	queryIcon
	crossIcon
	gateIcon
	secretGateIcon
	signIcon
	curseIcon
)

func (i icon) draw(p pen) {
	switch i {
	case centreIcon:
		p.solid(ink, white, 1.3, disc(4.2))
	case highSeaIcon:
		p.fill(seaInk, star(4, 10, 3.2))
	case canalIcon:
		drawCanal(p, poly(-4, 8, 4, -8))
	case crossIcon:
		cross := []line{poly(-5, -5, 5, 5), poly(-5, 5, 5, -5)}
		p.stroke(white, 6.4, cross...)
		p.stroke(alarm, 3.4, cross...)
	case gateIcon, secretGateIcon:
		drawGate(p, i == secretGateIcon)
	case signIcon:
		p.solid(magic, white, 1.6, disc(12))
		p.fill(white, star(5, 10.5, 4.4))
		p.fill(magic, disc(2))
	case curseIcon:
		p.solid(ink, white, 1.6, star(8, 16, 10.5))
		var spiral line
		for turn := 0.0; turn < 13; turn += 0.4 {
			spiral = append(spiral, raster.Polar(turn*0.62, turn))
		}
		p.stroke(rose.body, 1.8, spiral)
	default:
		i.drawPin(p)
	}
}

func drawGate(p pen, secret bool) {
	arch := append(raster.Arc(pt(0, -3), 10, -math.Pi, 0), pt(10, 12), pt(-10, 12))
	p.solid(magic, white, 1.6, arch)
	if secret {
		p.fill(white, raster.Circle(pt(0, -2.5), 3.8))
		p.fill(white, poly(0, -4, 3.6, 8, -3.6, 8))
	} else {
		p.fill(white, arch.Placed(0.55, pt(0, 3.2)))
	}
}

// drawPin draws an icon that is pinned to a unit.
func (i icon) drawPin(p pen) {
	grounds := map[icon]raster.Colour{wingIcon: magic, glassIcon: landLine, plusIcon: growth, changeIcon: growth, queryIcon: alarm}
	ground, ok := grounds[i]
	if !ok {
		ground = night
	}
	p.solid(ground, white, 1.2, disc(8))
	switch i {
	case eyeIcon, shutEyeIcon:
		p.fill(white, slices.Concat(raster.Curve(pt(-6.8, 0), pt(0, -8), pt(6.8, 0)), raster.Curve(pt(6.8, 0), pt(0, 8), pt(-6.8, 0))))
		p.fill(ground, disc(2.4))
		if i == shutEyeIcon {
			p.stroke(ground, 3.6, poly(-4, 4, 4, -4))
			p.stroke(white, 1.5, poly(-5, 5, 5, -5))
		}
	case wingIcon:
		p.stroke(white, 2, poly(-4, 0, 0, -4, 4, 0), poly(-4, 4.5, 0, 0.5, 4, 4.5))
	case glassIcon:
		p.fill(white, mirrored(poly(0, -5.2, 4.2, -5.2, 0.7, 0, 4.2, 5.2)))
	case plusIcon:
		p.stroke(white, 2.6, poly(-4.2, 0, 4.2, 0), poly(0, -4.2, 0, 4.2))
	case changeIcon:
		p.stroke(white, 1.7, poly(-4.5, -2, 4.5, -2, 2, -4.5), poly(4.5, 2, -4.5, 2, -2, 4.5))
	case queryIcon:
		bold("?", 14.5, white).draw(p)
	}
}
