package mapdata_test

import (
	"fmt"

	"cthulhoid/mapdata"
)

func Example() {
	m, _ := mapdata.Builtin("standard")
	spain, _ := m.Find("spain")
	north, _ := m.FindCoast(spain, "nc")
	for _, place := range m.Fleet(mapdata.Place{Province: spain, Coast: north}) {
		fmt.Println(m.Province(place.Province).Name)
	}
	// Output:
	// Gascony
	// Mid-Atlantic Ocean
	// Portugal
}

func ExampleMap_Find() {
	world, _ := mapdata.Builtin("world")
	_, err := world.Find("Pza")
	fmt.Println(err)
	standard, _ := mapdata.Builtin("standard")
	_, err = standard.Find("Norw")
	fmt.Println(err)
	// Output:
	// no province Pza; did you mean Paz?
	// Norw could be Norway or Norwegian Sea
}

func ExampleLoad() {
	_, err := mapdata.Load([]byte(`name = "Two Towns"
victory = 1
[provinces.Ark]
name = "Arkham"
kind = "land"
center = true
army = ["Inn"]
[provinces.Inn]
name = "Innsmouth"
kind = "land"
centre = true`))
	fmt.Println(err)
	// Output:
	// line 6: Ark: unknown key center; did you mean centre?
	// line 7: Ark lists Inn under army, but Inn (line 8) does not list Ark; a border is listed from both ends
}
