package hosted

import (
	"io"
	"time"
)

// A Call is all that a table may touch during one change.
type Call struct {
	Now time.Time
	// Judge is the address that players write to.
	Judge string
	// Page is the URL of the table's page, or empty if there is none.
	Page string
	// Random gives seeds, which nobody can foresee outside tests and the demo.
	Random  io.Reader
	Records Records
	// Known is nil where there is no table. Read it through Readers.
	Known Readers
	// Budget is the message's, and is nil if there is no message.
	Budget *Budget
	// Reply is the one answer to the message in hand. With no message it is dropped.
	Reply   Reply
	Letters []Letter
}

// Send posts a letter once the change is committed.
func (c *Call) Send(letter Letter) { c.Letters = append(c.Letters, letter) }

// Records are one table's side records: its phases, its log, its map. They let
// a message add to history without rewriting it. A write is read back at once.
type Records interface {
	// Get gives nil for a key that was never put. The caller may keep the value, but not change it.
	Get(key string) []byte
	Put(key string, value []byte)
}

// MemoryRecords are Records that are stored nowhere.
type MemoryRecords map[string][]byte

// Get implements Records.
func (m MemoryRecords) Get(key string) []byte { return m[key] }

// Put implements Records.
func (m MemoryRecords) Put(key string, value []byte) { m[key] = value }
