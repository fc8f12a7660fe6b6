package rpg

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/table"
)

// An Entry is one line of a dice log, which is written as JSON, one to a line.
// It sets one of Commit, Reveal, Void and Roll.
type Entry struct {
	// Commit is the Hash of the seed that the rolls from here on are drawn from.
	Commit string `json:"commit,omitempty"`
	// Restored says that the last seed was given up unrevealed, because the campaign was restored from a backup.
	Restored bool `json:"restored,omitempty"`
	// Reveal is the seed of the last Commit. No more rolls may be drawn from it.
	Reveal *Seed `json:"reveal,omitempty"`
	// Void is the number of an earlier roll whose effects have been undone.
	Void int `json:"void,omitempty"`

	Roll int   `json:"roll,omitempty"`
	Dice []int `json:"dice,omitempty"`
	// Result holds the result's keys, and Input the command and every value that it used.
	Result json.RawMessage `json:"result,omitempty"`
	Input  json.RawMessage `json:"input,omitempty"`
	Salt   string          `json:"salt,omitempty"`
	// Hash covers the five fields above.
	Hash string `json:"hash,omitempty"`
}

// revision is raised when a correction makes a logged roll come out otherwise. Verify plays each roll by its own.
const revision = 1

type input struct {
	play.Request
	Revision int        `json:"revision,omitempty"`
	Table    table.Tree `json:"table"`
}

// Entry makes the log's line for a result that rolled dice, with a salt drawn from random.
func (r *Result) Entry(random io.Reader) (e Entry, err error) {
	if r.Roll == 0 {
		return Entry{}, errors.New("only a command that rolls dice is logged")
	}
	var salt [16]byte
	if _, err := io.ReadFull(random, salt[:]); err != nil {
		return Entry{}, fmt.Errorf("draw a salt: %w", err)
	}
	e = Entry{Roll: r.Roll, Dice: r.outcome.Faces, Salt: hex.EncodeToString(salt[:])}
	if e.Result, err = json.Marshal(r.outcome.Keys); err != nil {
		return Entry{}, err
	}
	if e.Input, err = json.Marshal(input{r.outcome.Request, revision, r.outcome.Excerpt().Tree()}); err != nil {
		return Entry{}, err
	}
	e.Hash, err = e.digest()
	return e, err
}

// Sealed is the entry as it is logged for someone who may not see the roll: its
// number and its hash. An entry that is not a roll is returned as it is.
func (e Entry) Sealed() Entry {
	e.Dice, e.Result, e.Input, e.Salt = nil, nil, nil, ""
	return e
}

// digest hashes the entry as JSON with sorted keys and no spaces, so that a log may be reformatted.
func (e Entry) digest() (string, error) {
	e.Hash = ""
	tree, err := asTree(e)
	if err != nil {
		return "", err
	}
	sorted, err := json.Marshal(tree)
	sum := sha256.Sum256(sorted)
	return hex.EncodeToString(sum[:]), err
}

// asTree is a value as it reads once it has been written as JSON.
func asTree(value any) (tree any, err error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(data, &tree)
	return tree, err
}
