package picture_test

import (
	"bytes"
	"fmt"
	"image/png"
	"log"

	"cthulhoid/judge/picture"
	"cthulhoid/mapdata"
)

func ExampleMap() {
	world, _ := mapdata.Builtin("world")
	data, err := picture.Map(world)
	if err != nil {
		log.Fatal(err)
	}
	drawn, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		log.Fatal(err)
	}
	size := drawn.Bounds().Size()
	fmt.Println("the heading:", drawn.At(0, 0))
	fmt.Println("the Pacific:", drawn.At(size.X/30, size.Y*11/20))
	// Output:
	// the heading: {21 38 46 255}
	// the Pacific: {146 183 191 255}
}
