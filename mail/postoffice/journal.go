package postoffice

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
)

const (
	journalName   = "mail.jsonl"
	journalFormat = 1
)

// A journal is the office's record on disk: a title line, then one line of JSON for each change.
type journal struct {
	dir string
	// epoch is added to each UIDVALIDITY, so that no client mistakes a new office for an old one.
	epoch uint32

	mu   sync.Mutex
	file *os.File // nil if mail is kept only in memory
	size int64
}

type title struct {
	Format int    `json:"format"`
	Epoch  uint32 `json:"epoch"`
}

// open replays the changes in a folder's journal.
func (j *journal) open(replay func(change)) error {
	if j.dir == "" {
		return nil
	}
	if err := os.MkdirAll(filepath.Join(j.dir, bodiesFolder), 0o700); err != nil {
		return err
	}
	path := filepath.Join(j.dir, journalName)
	var err error
	if j.file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600); err != nil {
		return err
	}
	if err = j.load(replay); err == nil && j.size == 0 {
		err = j.write(title{journalFormat, j.epoch}, true)
	}
	if err != nil {
		j.file.Close()
		return fmt.Errorf("the post office's mail in %s: %w", path, err)
	}
	return nil
}

func (j *journal) load(replay func(change)) error {
	lines := bufio.NewReader(j.file)
	for number := 1; ; number++ {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return j.file.Truncate(j.size) // a line that a crash cut short was never acknowledged
		} else if err != nil {
			return err
		}
		var record struct {
			title
			change
		}
		switch err := json.Unmarshal(line, &record); {
		case err != nil, number == 1 && record.Format == 0:
			return fmt.Errorf("line %d is damaged; move the file away to start with empty mailboxes", number)
		case record.Format > journalFormat:
			return fmt.Errorf("it is in format %d, from a newer version", record.Format)
		case number == 1:
			j.epoch = record.Epoch
		default:
			record.line = span{j.size, int64(len(line))}
			replay(record.change)
		}
		j.size += int64(len(line))
	}
}

// write adds a whole line or nothing.
func (j *journal) write(record any, durable bool) error {
	if j.file == nil {
		return nil
	}
	line, err := json.Marshal(record)
	if err != nil {
		return err
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	n, err := j.file.WriteAt(append(line, '\n'), j.size)
	if err == nil && durable {
		err = j.file.Sync()
	}
	if err != nil {
		return errors.Join(err, j.file.Truncate(j.size))
	}
	j.size += int64(n)
	return nil
}

func (j *journal) close() error {
	if j.file == nil {
		return nil
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.file.Close()
}
