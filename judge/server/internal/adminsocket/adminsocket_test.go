package adminsocket

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func echo(r Request, w io.Writer) error {
	fmt.Fprint(w, r.Command, " ", r.Table)
	return errors.New("and then failed")
}

func TestARequestReachesOnlyItsOwnFoldersJudge(t *testing.T) {
	for name, inner := range map[string]string{"short path": "d", "path too long for a socket": strings.Repeat("d", 120)} {
		t.Run(name, func(t *testing.T) {
			dir, copied := filepath.Join(t.TempDir(), inner), t.TempDir()
			if err := os.Mkdir(dir, 0o700); err != nil {
				t.Fatal(err)
			}
			listener, err := Listen(dir, echo)
			if err != nil {
				t.Fatal(err)
			}
			var out strings.Builder
			err = Ask(t.Context(), dir, Request{Command: "export", Table: "demo"}, &out)
			if out.String() != "export demo" || err == nil || err.Error() != "and then failed" {
				t.Errorf("got %q, %v", out.String(), err)
			}
			pointer, _ := os.ReadFile(filepath.Join(dir, pointerName))
			if err := os.WriteFile(filepath.Join(copied, pointerName), pointer, 0o600); err != nil || Listening(copied) {
				t.Errorf("a copy of the folder leads to the original's judge (%v)", err)
			}
			if err := listener.Close(); err != nil {
				t.Error(err)
			}
			if err := Ask(t.Context(), dir, Request{}, &out); !errors.Is(err, ErrNoJudge) {
				t.Errorf("after Close: %v", err)
			}
			if left, _ := os.ReadDir(dir); len(left) > 0 {
				t.Errorf("%s was left behind", left[0].Name())
			}
		})
	}
}
