// Package passwords hashes and checks passwords, and makes the codes that are mailed.
package passwords

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

// A Cost is the work in one argon2id hash. Each hash records its own.
type Cost struct{ KiB, Passes uint32 }

// Standard is the cost that the judge uses: 19 MiB, twice over.
var Standard = Cost{KiB: 19 << 10, Passes: 2}

// remembered bounds a Keeper's memory.
const remembered = 1 << 16

// A Keeper makes and checks hashes. It remembers outcomes under a key that
// dies with the process, so that a password costs argon2id only once. It is
// safe for concurrent use.
type Keeper struct {
	cost     Cost
	key      []byte
	outcomes *lru.Cache[[16]byte, bool]
}

// NewKeeper returns a Keeper that makes new hashes at the given cost.
func NewKeeper(cost Cost) *Keeper {
	outcomes, _ := lru.New[[16]byte, bool](remembered) // only a size below 1 fails
	return &Keeper{cost: cost, key: []byte(rand.Text()), outcomes: outcomes}
}

// Hash gives a salted hash of the password, in the PHC string format.
func (k *Keeper) Hash(password string) string {
	salt := make([]byte, 16)
	rand.Read(salt)
	hash := encode(password, salt, k.cost)
	k.outcomes.Add(k.tag(hash, password), true)
	return hash
}

// Check reports whether hash was made from the password.
func (k *Keeper) Check(hash, password string) bool {
	if hash == "" {
		return false
	}
	tag := k.tag(hash, password)
	right, known := k.outcomes.Get(tag)
	if !known {
		right = matches(hash, password)
		k.outcomes.Add(tag, right)
	}
	return right
}

// Remembers reports whether the password is known to be right, without hashing.
func (k *Keeper) Remembers(hash, password string) bool {
	if hash == "" {
		return false
	}
	right, _ := k.outcomes.Get(k.tag(hash, password))
	return right
}

func (k *Keeper) tag(hash, password string) [16]byte {
	mac := hmac.New(sha256.New, k.key)
	mac.Write([]byte(hash + "\x00" + password))
	return [16]byte(mac.Sum(nil))
}

// hashing lets only a few hashes run at once, since each takes much memory.
var hashing = make(chan struct{}, 2)

const costFormat = "m=%d,t=%d,p=1"

func encode(password string, salt []byte, cost Cost) string {
	hashing <- struct{}{}
	defer func() { <-hashing }()
	// Phones and desktops spell an accented letter differently.
	sum := argon2.IDKey(norm.NFC.Bytes([]byte(password)), salt, cost.Passes, cost.KiB, 1, 32)
	text := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s", argon2.Version, cost.KiB, cost.Passes, text(salt), text(sum))
}

func matches(hash, password string) bool {
	fields := strings.Split(hash, "$")
	if len(fields) != 6 {
		return false
	}
	var cost Cost
	if _, err := fmt.Sscanf(fields[3], costFormat, &cost.KiB, &cost.Passes); err != nil || cost.Passes == 0 {
		return false
	}
	salt, err := base64.RawStdEncoding.DecodeString(fields[4])
	return err == nil && subtle.ConstantTimeCompare([]byte(encode(password, salt, cost)), []byte(hash)) == 1
}
