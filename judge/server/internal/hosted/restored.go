package hosted

import (
	"time"

	"cthulhoid/judge/internal/wording"
)

// RestoredNews opens a table's notice of a restore. The backup's time may be unknown.
func RestoredNews(backup time.Time) string {
	made := ""
	if !backup.IsZero() {
		made = " made on " + wording.When(backup, time.UTC)
	}
	return "The judge has been restored from a backup" + made + ". It has read again the mail that its mailbox still holds, " +
		"and has not repeated its answers. Anything that was done on its web page since the backup is lost."
}
