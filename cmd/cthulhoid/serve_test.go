//go:build unix

package main

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"cthulhoid/judge/server"
	"cthulhoid/mail"
)

const servedFolderVariable = "CTHULHOID_TEST_SERVE"

// A servingProcess is this test binary, running serve.
type servingProcess struct {
	*exec.Cmd
	log     strings.Builder
	account mail.Account
}

func startServing(ctx context.Context, t *testing.T, dir string) *servingProcess {
	p := &servingProcess{Cmd: exec.CommandContext(ctx, os.Args[0], "-test.run=^"+t.Name()+"$")}
	p.Env, p.Stderr = append(os.Environ(), servedFolderVariable+"="+dir), &p.log
	p.account = mail.Account{Address: "gm@example.org", Password: "any"}
	out, err := p.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	for welcome := bufio.NewScanner(out); welcome.Scan(); {
		if addr, found := strings.CutPrefix(welcome.Text(), "  SMTP "); found {
			p.account.SMTP = mail.Server{Addr: addr, Security: mail.Clear}
		} else if addr, found := strings.CutPrefix(welcome.Text(), "  IMAP "); found {
			p.account.IMAP = mail.Server{Addr: addr, Security: mail.Clear}
			return p
		}
	}
	t.Fatalf("serve did not say where it listens: %v\n%s", p.Wait(), p.log.String())
	return nil
}

func (p *servingProcess) awaitMail(ctx context.Context, t *testing.T) string {
	inbox := mail.NewInbox(p.account)
	defer inbox.Close()
	for {
		arrivals, err := inbox.Fetch(ctx, 1)
		if len(arrivals) > 0 {
			return string(arrivals[0].Raw)
		}
		if err != nil || inbox.Wait(ctx) != nil {
			t.Fatalf("no mail came: %v", err)
		}
	}
}

func (p *servingProcess) terminate(t *testing.T) {
	if err := p.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if err := p.Wait(); err != nil {
		t.Fatalf("SIGTERM ended serve with %v:\n%s", err, p.log.String())
	}
}

func TestServeStopsCleanlyOnSIGTERMAndKeepsItsMail(t *testing.T) {
	if dir := os.Getenv(servedFolderVariable); dir != "" {
		root := newRootCommand()
		root.SetArgs([]string{"serve", "--data", dir, "--smtp-listen", "127.0.0.1:0", "--imap-listen", "127.0.0.1:0"})
		if err := root.Execute(); err != nil {
			t.Fatal(err)
		}
		return
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	dir := t.TempDir()
	first := startServing(ctx, t, dir)
	sender := mail.NewSender(first.account)
	defer sender.Close()
	if err := sender.Send(ctx, server.LocalAddress, []byte("From: gm@example.org\r\n\r\nLIST\r\n")); err != nil {
		t.Fatal(err)
	}
	reply := first.awaitMail(ctx, t)
	if status, err := printedBy("status", "--data", dir); err != nil || !strings.Contains(status, ": running") {
		t.Errorf("status gives %q, %v", status, err)
	}
	first.terminate(t)
	if left, _ := filepath.Glob(filepath.Join(dir, "control.*")); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}

	second := startServing(ctx, t, dir)
	if again := second.awaitMail(ctx, t); again != reply || !strings.Contains(reply, "No games are listed") {
		t.Errorf("the reply was:\n%s\nand after a restart:\n%s", reply, again)
	}
	second.terminate(t)
}
