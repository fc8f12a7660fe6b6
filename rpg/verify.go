package rpg

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"cthulhoid/orders/typed"
	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/engine"
	"cthulhoid/rpg/internal/table"
)

// MaxLogSize is the most bytes that Verify accepts.
const MaxLogSize = 64 << 20

// An Audit counts the rolls of a log in which nothing was found wrong.
type Audit struct {
	// Verified rolls have the faces that their seed gives, and the results that follow.
	Verified int `json:"verified"`
	// Unrevealed rolls have the results that follow from their faces, but their seed is still secret.
	Unrevealed int `json:"unrevealed"`
	// Unchecked rolls are sealed.
	Unchecked int `json:"unchecked"`
	// Void rolls, which are also counted above, have been undone.
	Void int `json:"void"`
}

// Verify rechecks a log's hashes, numbering, faces and results. Its error names
// the first bad roll. Empty lines and lines that start with # are skipped.
func Verify(log []byte) (Audit, error) {
	if len(log) > MaxLogSize {
		return Audit{}, fmt.Errorf("a log holds at most %d MB", MaxLogSize>>20)
	}
	a := auditor{voided: map[int]bool{}}
	number := 0
	for line := range strings.Lines(typed.Decode(log)) {
		number++
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if err := a.read(line, number); err != nil {
			// A roll on an earlier line may be bad too, and comes first.
			if earlier := a.settle(nil); earlier != nil {
				return Audit{}, earlier
			}
			return Audit{}, err
		}
	}
	if err := a.settle(nil); err != nil {
		return Audit{}, err
	}
	if !a.begun {
		return Audit{}, errors.New("the log has no entries; a campaign's EXPORT sends one")
	}
	return a.Audit, nil
}

type auditor struct {
	Audit
	begun   bool
	commit  string
	pending []loggedRoll // drawn from the seed of commit
	last    int
	voided  map[int]bool
}

type loggedRoll struct {
	Entry
	line int
}

func (a *auditor) read(text string, line int) error {
	var e Entry
	if err := json.Unmarshal([]byte(text), &e); err != nil {
		return fmt.Errorf("line %d, after roll %d, is not an entry of a dice log: %w", line, a.last, err)
	}
	a.begun = true
	if e.Reveal != nil {
		if e.Reveal.Hash() != a.commit {
			return fmt.Errorf("line %d: the seed revealed after roll %d does not have the hash that was published", line, a.last)
		}
		if err := a.settle(e.Reveal); err != nil {
			return err
		}
		a.commit = ""
	}
	if e.Commit != "" {
		if a.commit != "" && !e.Restored {
			return fmt.Errorf("line %d: a new hash follows roll %d, but the last seed was never revealed", line, a.last)
		}
		if err := a.settle(nil); err != nil {
			return err
		}
		a.commit = strings.ToLower(e.Commit)
	}
	switch {
	case e.Void < 0, e.Void > a.last, a.voided[e.Void]:
		return fmt.Errorf("line %d: roll %d is marked void, but no such roll stands", line, e.Void)
	case e.Void > 0:
		a.voided[e.Void] = true
		a.Void++
	}
	switch {
	case e.Roll == 0 && e.Reveal == nil && e.Commit == "" && e.Void == 0:
		return fmt.Errorf("line %d is not a commit, a roll, a void or a reveal", line)
	case e.Roll == 0:
		return nil
	case e.Roll != a.last+1:
		return fmt.Errorf("roll %d is missing: line %d has roll %d in its place", a.last+1, line, e.Roll)
	case a.commit == "":
		return fmt.Errorf("roll %d (line %d): no secret seed's hash was published before it", e.Roll, line)
	}
	a.last, a.pending = e.Roll, append(a.pending, loggedRoll{e, line})
	return nil
}

// settle checks the rolls of one seed, which is nil if it has not been revealed.
func (a *auditor) settle(seed *Seed) error {
	rolls := a.pending
	a.pending = nil
	for _, roll := range rolls {
		if roll.Hash != "" && reflect.DeepEqual(roll.Entry, roll.Sealed()) {
			a.Unchecked++
			continue
		}
		if err := roll.replay(seed); err != nil {
			return fmt.Errorf("roll %d (line %d): %w", roll.Roll, roll.line, err)
		}
		if seed == nil {
			a.Unrevealed++
		} else {
			a.Verified++
		}
	}
	return nil
}

func (e Entry) replay(seed *Seed) error {
	var in input
	if json.Unmarshal(e.Input, &in) != nil || in.Table == nil {
		return errors.New("its input is missing or damaged")
	}
	state, err := table.FromTree(in.Table)
	if err != nil {
		return fmt.Errorf("its input is damaged: %w", err)
	}
	var source dice.Source = dice.Listed{Faces: e.Dice}
	if seed != nil {
		source = dice.Fair{Seed: seed[:], Roll: e.Roll}
	}
	in.Uncorrected, in.Settled = in.Revision == 0, true
	outcome, err := engine.Run(state, in.Request, source)
	if err != nil {
		return fmt.Errorf("%q cannot be played as logged: %w", in.Command, err)
	}
	if !slices.Equal(outcome.Faces, e.Dice) {
		return fmt.Errorf("the log shows the dice %v, but the seed gives %v", e.Dice, outcome.Faces)
	}
	var logged map[string]any
	if json.Unmarshal(e.Result, &logged) != nil || len(logged) == 0 {
		return errors.New("its result is missing or damaged")
	}
	replayed, err := asTree(outcome.Keys)
	if err != nil {
		return err
	}
	if err := compare("result", logged, replayed); err != nil {
		return err
	}
	if hash, err := e.digest(); err != nil || hash != e.Hash {
		return errors.New("it does not have the hash that it was logged with")
	}
	return nil
}

// compare passes over added keys and wording, in which releases may differ.
func compare(path string, logged, replayed any) error {
	switch logged := logged.(type) {
	case map[string]any:
		object, _ := replayed.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(logged)) {
			if err := compare(path+"."+key, logged[key], object[key]); err != nil && key != "text" && key != "warnings" {
				return err
			}
		}
		return nil
	case []any:
		if list, _ := replayed.([]any); len(list) == len(logged) {
			for i := range list {
				if err := compare(fmt.Sprintf("%s[%d]", path, i), logged[i], list[i]); err != nil {
					return err
				}
			}
			return nil
		}
	}
	if !reflect.DeepEqual(logged, replayed) {
		return fmt.Errorf("the log has %s = %v, but the dice give %v", path, logged, replayed)
	}
	return nil
}
