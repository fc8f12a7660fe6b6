package mail

import (
	"sync/atomic"
	"time"
	_ "unsafe" // for go:linkname
)

// go-msgauth turns an expired signature away before it checks it, by a clock
// that it does not export. RFC 6376 judges expiry by when the mail arrived,
// which after an outage is days earlier.
//
//go:linkname dkimClock github.com/emersion/go-msgauth/dkim.now
var dkimClock func() time.Time

// ignoringExpiry counts the calls of withoutExpiry that are under way.
var ignoringExpiry atomic.Int32

func init() {
	dkimClock = func() time.Time {
		if ignoringExpiry.Load() > 0 {
			return time.Unix(1, 0)
		}
		return time.Now()
	}
}

// withoutExpiry stops the library's clock while verify runs. The caller must judge expiry itself.
func withoutExpiry(verify func()) {
	ignoringExpiry.Add(1)
	defer ignoringExpiry.Add(-1)
	verify()
}
