package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openNew(t *testing.T) (s *Store, dir string) {
	dir = t.TempDir()
	s, err := Open(dir, Options{Create: true})
	must(t, err)
	t.Cleanup(func() { s.Close() })
	return s, dir
}

func TestAFailedTryIsUndoneAndTheRestCommits(t *testing.T) {
	s, _ := openNew(t)
	must(t, s.Update(func(tx *Tx) error {
		Listings.Put(tx, "kept", "first")
		Listings.Put(tx, "spared", "first")
		err := tx.Try(func(tx *Tx) error {
			Listings.Put(tx, "kept", "second")
			Listings.Put(tx, "undone", "second")
			Listings.Delete(tx, "spared")
			panic("half way")
		})
		if _, caught := errors.AsType[*Panic](err); !caught {
			t.Errorf("Try gave %v", err)
		}
		return nil
	}))
	must(t, s.View(func(tx *Tx) error {
		var got []string
		for key, value := range Listings.All(tx, "") {
			got = append(got, key+"="+value)
		}
		if want := []string{"kept=first", "spared=first"}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
		return nil
	}))
}

func TestALoopMayDeleteWhatItReads(t *testing.T) {
	s, _ := openNew(t)
	must(t, s.Update(func(tx *Tx) error {
		for i := range 2000 {
			Seen.Put(tx, fmt.Sprintf("%d-%04d", i%2, i), nil)
		}
		return nil
	}))
	must(t, s.Update(func(tx *Tx) error {
		deleted := 0
		for key := range Seen.Keys(tx, "0-") {
			if Seen.Delete(tx, key) {
				deleted++
			}
		}
		if left := len(slices.Collect(Seen.Keys(tx, ""))); deleted != 1000 || left != 1000 {
			t.Errorf("deleted %d and left %d, want 1000 of each", deleted, left)
		}
		return nil
	}))
}

func TestTimeKeysSortByTime(t *testing.T) {
	times := []time.Time{{}, time.Date(1930, 1, 1, 0, 0, 0, 0, time.UTC), time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)}
	last := ""
	for _, at := range times {
		key := TimeKey(at) + "rest"
		if back, rest := CutTime(key); key <= last || !back.Equal(at) || rest != "rest" {
			t.Errorf("%v came back as %v, %q", at, back, rest)
		}
		last = key
	}
}

func TestAnUnsoundDatabaseIsRefusedUntouched(t *testing.T) {
	edit := func(change func([]byte) []byte) func(*testing.T, string) {
		return func(t *testing.T, path string) {
			data, err := os.ReadFile(path)
			must(t, err)
			must(t, os.WriteFile(path, change(data), 0o600))
		}
	}
	inBolt := func(change func(*bolt.Tx) error) func(*testing.T, string) {
		return func(t *testing.T, path string) {
			db, err := bolt.Open(path, 0o600, nil)
			must(t, err)
			must(t, errors.Join(db.Update(change), db.Close()))
		}
	}
	page := os.Getpagesize()
	for name, c := range map[string]struct {
		spoil func(*testing.T, string)
		want  error
	}{
		"empty":             {edit(func([]byte) []byte { return nil }), ErrDamaged},
		"not a database":    {edit(func([]byte) []byte { return bytes.Repeat([]byte("text "), 9000) }), ErrDamaged},
		"cut short":         {edit(func(d []byte) []byte { return d[:3*page] }), ErrDamaged},
		"first header":      {edit(func(d []byte) []byte { d[40]++; return d }), ErrDamaged},
		"second header":     {edit(func(d []byte) []byte { d[page+40]++; return d }), ErrDamaged},
		"pages wiped":       {edit(func(d []byte) []byte { clear(d[2*page:]); return d }), ErrDamaged},
		"pages of noise":    {edit(func(d []byte) []byte { copy(d[2*page:], bytes.Repeat([]byte{0xa7}, len(d))); return d }), ErrDamaged},
		"one letter":        {edit(func(d []byte) []byte { return bytes.ReplaceAll(d, []byte("A Paz - Ama"), []byte("A Paz - Bog")) }), ErrDamaged},
		"another program's": {inBolt(func(tx *bolt.Tx) error { return tx.DeleteBucket([]byte(metaBucket)) }), ErrDamaged},
		"a game half gone":  {inBolt(func(tx *bolt.Tx) error { return tx.Bucket([]byte(Tables.name)).Delete([]byte("demo")) }), ErrDamaged},
		"newer": {inBolt(func(tx *bolt.Tx) error {
			return tx.Bucket([]byte(metaBucket)).Put([]byte(formatKey), fmt.Append(nil, Format+1))
		}), ErrNewer},
	} {
		t.Run(name, func(t *testing.T) {
			s, dir := openNew(t)
			must(t, s.Update(func(tx *Tx) error { putTable(tx, "demo", "A Paz - Ama"); return nil }))
			must(t, s.Close())
			path := filepath.Join(dir, FileName)
			c.spoil(t, path)
			before, _ := os.ReadFile(path)
			if _, err := Open(dir, Options{Create: true}); !errors.Is(err, c.want) {
				t.Errorf("got %v, want %v", err, c.want)
			}
			if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
				t.Error("the file was changed")
			}
		})
	}
}

func TestAHeldOrMissingDatabaseIsNamedAsSuch(t *testing.T) {
	_, dir := openNew(t)
	if _, err := Open(dir, Options{ReadOnly: true}); !errors.Is(err, ErrLocked) {
		t.Errorf("held: %v", err)
	}
	if _, err := Open(t.TempDir(), Options{}); !errors.Is(err, ErrMissing) {
		t.Errorf("missing: %v", err)
	}
}

func TestWorkInHandOutlivesItsProcess(t *testing.T) {
	dir := t.TempDir()
	hand, _, err := OpenInHand(dir)
	must(t, err)
	hand.Hold(0, "finished")
	hand.Hold(3, "unfinished")
	hand.Hold(0, "")
	must(t, hand.Close())
	hand, unfinished, err := OpenInHand(dir)
	must(t, err)
	defer hand.Close()
	if !slices.Equal(unfinished, []string{"unfinished"}) {
		t.Errorf("got %q", unfinished)
	}
}

func TestAFileIsWrittenWholeOrNotAtAll(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "copy")
	must(t, os.WriteFile(path, []byte("old"), 0o600))
	err := WriteWhole(path, func(f *os.File) error {
		_, err := f.WriteString("half")
		return errors.Join(err, os.ErrClosed)
	})
	files, _ := os.ReadDir(dir)
	if data, _ := os.ReadFile(path); err == nil || string(data) != "old" || len(files) != 1 {
		t.Errorf("error %v left %q among %d files", err, data, len(files))
	}
}

func TestARecordOfAnySizeComesBackAndALargeOneShrinks(t *testing.T) {
	for _, size := range []int{0, 1, shortestPacked - 1, shortestPacked, 1 << 20} {
		record := bytes.Repeat([]byte("A Paz - Ama\n"), size)[:size]
		stored := encodeValue(record)
		if got, err := decodeValue(stored); err != nil || got == nil || !bytes.Equal(got, record) {
			t.Errorf("%d bytes came back as %d, %v", size, len(got), err)
		}
		if shrank := len(stored) < size; shrank != (size >= shortestPacked) {
			t.Errorf("%d bytes are stored as %d", size, len(stored))
		}
	}
}
