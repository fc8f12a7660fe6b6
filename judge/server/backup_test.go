package server

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"cthulhoid/judge/server/internal/store"
)

func TestADamagedDatabaseDoesNotReplaceAGoodBackup(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startLedger()
	r.say(yig, signOn+"NOTE precious")
	backup := filepath.Join(t.TempDir(), "nightly.db")
	must(t, Backup(t.Context(), r.dir, backup))
	good := contents(t, backup)

	live := filepath.Join(r.dir, store.FileName)
	file, err := os.OpenFile(live, os.O_WRONLY, 0)
	must(t, err)
	defer file.Close()
	_, err = file.WriteAt(bytes.ReplaceAll(contents(t, live), []byte("precious"), []byte("Precious")), 0)
	must(t, err)

	wantError(t, Backup(t.Context(), r.dir, backup), "the database is damaged")
	if files, _ := os.ReadDir(filepath.Dir(backup)); len(files) != 1 || !bytes.Equal(contents(t, backup), good) {
		t.Errorf("the good backup was changed; its folder has %v", files)
	}
}
