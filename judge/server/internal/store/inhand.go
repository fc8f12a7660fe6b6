package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// slotSize is the room for the name of one piece of work.
const slotSize = 128

// InHand is a small file that names the work under way, so that after a crash
// the next start knows what was being attempted. It is never synced: the
// operating system outlives the process, and a power cut is nobody's fault.
type InHand struct{ file *os.File }

const inHandName = "in-hand"

// HasRun reports whether a judge has ever opened the data folder for writing.
func HasRun(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, inHandName))
	return !errors.Is(err, fs.ErrNotExist)
}

// OpenInHand opens the file in a data folder whose database is open for
// writing, and gives the work that the last process left unfinished. The file
// keeps that until Clear.
func OpenInHand(dir string) (_ *InHand, unfinished []string, err error) {
	file, err := os.OpenFile(filepath.Join(dir, inHandName), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, nil, err
	}
	slots, err := io.ReadAll(file)
	if err != nil {
		file.Close()
		return nil, nil, fmt.Errorf("read %s: %w", file.Name(), err)
	}
	for name := range bytes.SplitSeq(slots, []byte{0}) {
		if len(name) > 0 {
			unfinished = append(unfinished, string(name))
		}
	}
	return &InHand{file}, unfinished, nil
}

// Hold notes that a worker, by its slot, has begun something; "" says that it
// has finished. A failure to note it is no reason to refuse the work.
func (h *InHand) Hold(slot int, work string) {
	var padded [slotSize]byte
	copy(padded[:slotSize-1], work)
	_, _ = h.file.WriteAt(padded[:], int64(slot)*slotSize)
}

// Clear forgets the unfinished work.
func (h *InHand) Clear() error { return h.file.Truncate(0) }

// Close releases the file.
func (h *InHand) Close() error { return h.file.Close() }
