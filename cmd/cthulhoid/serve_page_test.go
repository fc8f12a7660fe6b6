package main

import (
	"bufio"
	"context"
	"io"
	"net"
	"strings"
	"testing"
)

// firstLineOfServe starts the embedded post office, and stops it once it has said something.
func firstLineOfServe(t *testing.T, page string) (line string, err error) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	printed, out := io.Pipe()
	root := newRootCommand()
	root.SetArgs([]string{"serve", "--data", t.TempDir(), "--smtp-listen", "127.0.0.1:0", "--imap-listen", "127.0.0.1:0", "--web-listen", page})
	root.SetOut(out)
	root.SetErr(io.Discard)
	go func() { out.CloseWithError(root.ExecuteContext(ctx)) }()
	for reader := bufio.NewReader(printed); err == nil; {
		var next string
		if next, err = reader.ReadString('\n'); line == "" {
			line = next
		}
		if strings.HasPrefix(next, "  IMAP") {
			stop()
			_, err = io.Copy(io.Discard, reader)
			break
		}
	}
	return line, err
}

func TestServeSaysFirstWhereThePageIs(t *testing.T) {
	taken, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	for page, want := range map[string]string{"127.0.0.1:0": "Open http://127.0.0.1:", taken.Addr().String(): "The page is off", "": "The judge is"} {
		if line, err := firstLineOfServe(t, page); err != nil || !strings.HasPrefix(line, want) {
			t.Errorf("with %q, serve says %q, %v", page, line, err)
		}
	}
	for page, want := range map[string]string{":8025": "only on loopback", "8025": "should look like"} {
		if _, err := firstLineOfServe(t, page); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with %q, serve gives %v", page, err)
		}
	}
}
