package passwords

import (
	"crypto/rand"
	"strings"
	"testing"
)

var cheap = Cost{KiB: 8, Passes: 1}

func TestAHashIsSaltedArgon2idAndChecksInAnotherProcess(t *testing.T) {
	hash := NewKeeper(Standard).Hash("caf\u00e9")
	if !strings.HasPrefix(hash, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Errorf("hash is %s", hash)
	}
	later := NewKeeper(cheap)
	if first, second := later.Hash("word"), later.Hash("word"); first == second {
		t.Error("two hashes share a salt")
	}
	for password, want := range map[string]bool{"caf\u00e9": true, "cafe\u0301": true, "CAF\u00c9": false} {
		if later.Check(hash, password) != want {
			t.Errorf("Check(%q) is %v", password, !want)
		}
	}
}

func TestOnlyARightPasswordIsRemembered(t *testing.T) {
	hash, k := NewKeeper(cheap).Hash("right"), NewKeeper(cheap)
	if k.Remembers(hash, "right") {
		t.Error("remembered before it was checked")
	}
	k.Check(hash, "right")
	k.Check(hash, "wrong")
	if !k.Remembers(hash, "right") || k.Remembers(hash, "wrong") || k.Check(hash, "wrong") {
		t.Error("the outcomes were not kept apart")
	}
}

func TestNoPasswordMatchesAMissingOrMangledHash(t *testing.T) {
	for _, hash := range []string{"", "word", "$argon2id$v=19$m=8,t=0,p=1$AAAA$AAAA", "$argon2id$v=19$m=8,t=1,p=1$!$"} {
		if k := NewKeeper(cheap); k.Check(hash, "") || k.Check(hash, "word") {
			t.Errorf("%q matched", hash)
		}
	}
}

func TestACodeSurvivesRetyping(t *testing.T) {
	code := NewCode(rand.Reader)
	if got := CleanCode(`"` + strings.ToLower(code) + `".`); got != code || code == NewCode(rand.Reader) {
		t.Errorf("%s came back as %s", code, got)
	}
}
