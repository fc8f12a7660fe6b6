package docs_test

import (
	"fmt"
	"strings"

	"cthulhoid/docs"
)

func ExampleStandardRules() {
	heading, _, _ := strings.Cut(docs.StandardRules(), "\n")
	fmt.Println(heading)
	// Output: ## R1 Base rules
}
