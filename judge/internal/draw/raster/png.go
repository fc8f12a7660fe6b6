package raster

import (
	"bytes"
	"image"
	"image/png"
)

// PNG encodes the canvas.
func (c *Canvas) PNG() ([]byte, error) {
	var out bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, &image.Paletted{Pix: c.pix, Stride: c.width, Rect: image.Rectangle{Max: c.Size()}, Palette: c.palette.standard()})
	return out.Bytes(), err
}
