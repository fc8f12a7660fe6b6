package store

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
)

func putTable(tx *Tx, name, head string) {
	Tables.Put(tx, name, Table{Kind: "ledger"})
	Heads.Put(tx, name, []byte(head))
	Seats.Put(tx, "ann@example.org\x00"+name, nil)
}

// varied makes a database with branches, overflows, small buckets and free pages.
func varied(t *testing.T) (path string) {
	s, dir := openNew(t)
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 6 {
		must(t, s.Update(func(tx *Tx) error {
			putTable(tx, fmt.Sprint("game", round), strings.Repeat("A Paz - Ama\n", 60*round))
			Outbox.Put(tx, Outbox.NextKey(tx), Mail{To: "ann@example.org"})
			for range 150 {
				Seen.Put(tx, fmt.Sprint("digest ", random.IntN(700)), nil)
				Seen.Delete(tx, fmt.Sprint("digest ", random.IntN(700)))
			}
			_ = tx.Try(func(tx *Tx) error {
				Heads.Delete(tx, "game0")
				Outbox.Put(tx, Outbox.NextKey(tx), Mail{})
				return os.ErrInvalid
			})
			return nil
		}))
		must(t, s.Check())
	}
	must(t, s.Close())
	return filepath.Join(dir, FileName)
}

// contents gives every record of a database that opens.
func contents(path string, readUpTo int64) (string, error) {
	s, err := openFile(path, Options{ReadOnly: true}, readUpTo)
	if err != nil {
		return "", err
	}
	defer s.Close()
	var all strings.Builder
	err = s.View(func(tx *Tx) error {
		for _, name := range bucketNames {
			b := Bucket[[]byte]{name}
			for key := range b.Keys(tx, "") {
				if name != metaBucket || key == secretKey || key == JudgeKey {
					value, _ := b.Get(tx, key)
					all.WriteString(name + key + string(value))
				}
			}
		}
		fmt.Fprint(&all, tx.raw.Bucket([]byte(Outbox.name)).Sequence())
		return nil
	})
	return all.String(), err
}

func TestAFlippedBitIsHarmlessOrRefusedByName(t *testing.T) {
	path := varied(t)
	want, err := contents(path, everything)
	must(t, err)
	data, err := os.ReadFile(path)
	must(t, err)
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	must(t, err)
	defer file.Close()
	h, err := readHeader(file)
	must(t, err)
	random, refused := rand.New(rand.NewPCG(3, 4)), 0
	const flips = 1500
	for i := range flips {
		// Most flips fall at the start of a page, where its count and its elements are.
		reach := []int{headerSize, 128, int(h.PageSize)}[i%3]
		at, bit := random.IntN(int(h.Pages))*int(h.PageSize)+random.IntN(reach), random.IntN(8)
		_, err := file.WriteAt([]byte{data[at] ^ 1<<bit}, int64(at))
		must(t, err)
		switch got, err := contents(path, everything); {
		case errors.Is(err, ErrDamaged), errors.Is(err, ErrNewer):
			refused++
		case err != nil || got != want:
			t.Errorf("bit %d of byte %d: the records differ: %t; error: %v", bit, at, got != want, err)
		}
		_, err = file.WriteAt(data[at:at+1], int64(at))
		must(t, err)
	}
	if refused < flips/10 || refused == flips {
		t.Errorf("%d of %d flips were refused, so they test little", refused, flips)
	}
}

func TestABranchThatPointsAtItselfIsRefusedInADatabaseOfAnySize(t *testing.T) {
	path := varied(t)
	db, err := bolt.Open(path, 0o600, nil)
	must(t, err)
	var branch uint64
	must(t, db.View(func(tx *bolt.Tx) error { branch = uint64(tx.Bucket([]byte(Seen.name)).Root()); return nil }))
	must(t, db.Close())
	if _, err := contents(path, 0); err != nil {
		t.Fatalf("before the damage: %v", err)
	}
	data, err := os.ReadFile(path)
	must(t, err)
	native.PutUint64(data[int(branch)*os.Getpagesize()+headerSize+elementSize+8:], branch)
	must(t, os.WriteFile(path, data, 0o600))
	for _, readUpTo := range []int64{0, everything} {
		if _, err := contents(path, readUpTo); !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), "used twice") {
			t.Errorf("reading up to %d bytes: %v", readUpTo, err)
		}
	}
}

func TestTreesOfAnyShapePassTheCheck(t *testing.T) {
	s, _ := openNew(t)
	random := rand.New(rand.NewPCG(5, 6))
	key := func() string { return fmt.Sprintf("%04d%s", random.IntN(1500), strings.Repeat("k", 200)) }
	for round := range 24 {
		must(t, s.Update(func(tx *Tx) error {
			for range 300 {
				Records.Put(tx, key(), make([]byte, random.IntN(900)))
			}
			left := random.IntN(round*60 + 1)
			for k := range Records.From(tx, key()[:random.IntN(2)*4]) {
				if left--; left < 0 {
					break
				}
				Records.Delete(tx, k)
			}
			return nil
		}))
		must(t, errors.Join(s.Check(), checkPages(s.db.Path(), 0)))
	}
}

func TestWhatAnEarlierReleaseWroteIsNotTakenForDamage(t *testing.T) {
	path := varied(t)
	db, err := bolt.Open(path, 0o600, nil)
	must(t, err)
	must(t, db.Update(func(tx *bolt.Tx) error { return tx.Bucket([]byte(Seen.name)).Put([]byte("new"), encodeValue(nil)) }))
	must(t, db.Close())
	s, err := Open(filepath.Dir(path), Options{})
	must(t, err)
	defer s.Close()
	must(t, s.Check())
	must(t, s.View(func(tx *Tx) error {
		if storedSums(tx.raw) == nil {
			t.Error("the sums were not made again")
		}
		return nil
	}))
}

func TestABackupIsCheckedAndMarked(t *testing.T) {
	path, made := varied(t), time.Date(2030, 1, 2, 0, 0, 0, 0, time.UTC)
	must(t, FinishBackup(path, made))
	if all, err := contents(path, everything); err != nil || !strings.Contains(all, `"backup":"2030-01-02`) {
		t.Errorf("the backup is not marked (error: %v)", err)
	}
}
