package picture_test

import (
	"fmt"
	"log"
	"net/http"

	"cthulhoid/judge/picture"
	"cthulhoid/mapdata"
)

func ExampleMap() {
	world, _ := mapdata.Builtin("world")
	png, err := picture.Map(world)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(http.DetectContentType(png), len(png) <= 300_000)
	// Output: image/png true
}
