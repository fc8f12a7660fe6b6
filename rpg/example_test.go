package rpg_test

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"log"

	"cthulhoid/rpg"
)

func Example() {
	table, err := rpg.NewTable("coc")
	if err != nil {
		log.Fatal(err)
	}
	result, err := table.Run("CHECK Spot Hidden 60 BONUS", rpg.Speaker{}, rpg.Faces{70, 20, 4})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Text)
	// Output: Spot Hidden 60, 1 bonus die: rolled 24 (tens [70 20], units 4), Hard success.
}

func ExampleVerify() {
	table, _ := rpg.NewTable("")
	seed := rpg.SeedFrom("1")
	result, _ := table.Run("ROLL 3d6", rpg.Speaker{}, seed)
	roll, _ := result.Entry(rand.Reader)

	var lines []byte
	for _, entry := range []rpg.Entry{{Commit: seed.Hash()}, roll, {Reveal: &seed}} {
		line, _ := json.Marshal(entry)
		lines = append(append(lines, line...), '\n')
	}
	audit, err := rpg.Verify(lines)
	fmt.Println(result.Text)
	fmt.Println(audit.Verified, err)
	// Output:
	// 3d6: [6 6 2] = 14
	// 1 <nil>
}
