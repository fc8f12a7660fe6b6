package postoffice

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
)

// bodiesFolder holds a file for each message, beside the journal.
const bodiesFolder = "messages"

// A body says where a message's bytes are. The copies of a message share one.
type body struct {
	size   int64
	copies int

	file string
	// line holds a message that the journal has inline, as the first release wrote them.
	line span
	// data holds the message in an office that has no folder.
	data []byte
}

// A span is a run of the journal's bytes.
type span struct{ offset, length int64 }

func (j *journal) pathOf(file string) string {
	return filepath.Join(j.dir, bodiesFolder, filepath.Base(file))
}

// keep moves a new message's bytes from a change to a file.
func (j *journal) keep(c *change) error {
	if j.file == nil || c.Data == nil {
		return nil
	}
	c.File, c.Size = rand.Text()+".eml", int64(len(c.Data))
	file, err := os.OpenFile(j.pathOf(c.File), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(c.Data)
	c.Data = nil
	if folder, err := os.Open(filepath.Dir(file.Name())); err == nil {
		_ = folder.Sync() // some systems cannot sync a folder
		folder.Close()
	}
	return errors.Join(err, file.Sync(), file.Close())
}

func (j *journal) discard(file string) {
	if file != "" {
		os.Remove(j.pathOf(file))
	}
}

func (j *journal) read(b *body) ([]byte, error) {
	switch {
	case b.file != "":
		return os.ReadFile(j.pathOf(b.file))
	case b.line.length == 0:
		return b.data, nil
	}
	line := make([]byte, b.line.length)
	if _, err := j.file.ReadAt(line, b.line.offset); err != nil {
		return nil, err
	}
	var c change
	err := json.Unmarshal(line, &c)
	return c.Data, err
}

// body gives the place of the message that a change adds.
func (c change) body() *body {
	switch {
	case c.File != "":
		return &body{size: c.Size, file: c.File}
	case c.line.length > 0:
		return &body{size: int64(len(c.Data)), line: c.line}
	}
	return &body{size: int64(len(c.Data)), data: c.Data}
}
