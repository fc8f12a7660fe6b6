package demo_test

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestPageInBrowser(t *testing.T) {
	if os.Getenv("CTHULHOID_TEST_BROWSER") != "1" {
		t.Skip("set CTHULHOID_TEST_BROWSER=1 to drive the page in the chromium on PATH")
	}
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for _, source := range []string{shortGame(t), "testdata"} {
		if err := os.CopyFS(dir, os.DirFS(source)); err != nil {
			t.Fatal(err)
		}
	}
	args := strings.Fields(`--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
		--disable-component-update --disable-sync --allow-file-access-from-files --virtual-time-budget=60000 --dump-dom`)
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium will not start as root without it
	}
	driver := url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(dir, "drive.html"))}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	var complaints strings.Builder
	browser := exec.CommandContext(ctx, chromium, append(args, "--user-data-dir="+t.TempDir(), driver.String())...)
	browser.Stderr = &complaints
	dom, err := browser.Output()
	if err != nil {
		t.Fatalf("chromium: %v\n%s", err, &complaints)
	}
	verdict := regexp.MustCompile(`<pre id="verdict">([^<]*)`).FindSubmatch(dom)
	if verdict == nil {
		t.Fatalf("chromium did not show the driver:\n%s", dom)
	}
	if string(verdict[1]) != "passed" {
		t.Errorf("%s", verdict[1])
	}
}
