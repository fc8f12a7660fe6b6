package main

import (
	"runtime/debug"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func printedBy(args ...string) (string, error) {
	var out strings.Builder
	root := newRootCommand()
	root.SetArgs(args)
	root.SetOut(&out)
	err := root.Execute()
	return out.String(), err
}

func TestEveryCommandExplainsItself(t *testing.T) {
	root := newRootCommand()
	eachCommand(root, func(cmd *cobra.Command) {
		if cmd.Short == "" || cmd.Long == "" || !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s needs a summary, a description and an example", cmd.CommandPath())
		}
		if cmd.Parent() == root && !cmd.Hidden && cmd.GroupID == "" {
			t.Errorf("%s is in no section of the help", cmd.CommandPath())
		}
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if f.Usage == "" {
				t.Errorf("%s does not explain --%s", cmd.CommandPath(), f.Name)
			}
		})
	})
}

func TestAWrongFlagOrArgumentPointsToTheHelp(t *testing.T) {
	for line, want := range map[string]string{
		"map draw --otu": "unknown flag: --otu; see cthulhoid map draw --help",
		"adjudicate a b": "accepts at most 1 arg(s), received 2; see cthulhoid adjudicate --help",
	} {
		if _, err := printedBy(strings.Fields(line)...); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

func TestVersionNamesTheReleaseAndTheCommit(t *testing.T) {
	if got, err := printedBy("--version"); err != nil || !strings.HasPrefix(got, "cthulhoid "+release+" (") {
		t.Errorf("got %q, %v", got, err)
	}
	got := describeCommit([]debug.BuildSetting{
		{Key: "vcs.revision", Value: "0123456789abcdef"},
		{Key: "vcs.time", Value: "2026-03-15T12:00:00Z"},
		{Key: "vcs.modified", Value: "true"},
	})
	if want := "commit 0123456789 of 2026-03-15 with changes, "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheManPageHasEveryCommandAndFlag(t *testing.T) {
	page, err := printedBy("manual")
	if err != nil {
		t.Fatal(err)
	}
	page = strings.ReplaceAll(page, `\-`, "-")
	eachCommand(newRootCommand(), func(cmd *cobra.Command) {
		if cmd.Hidden || !cmd.HasParent() {
			return
		}
		_, rest, found := strings.Cut(page, ".SS\n"+cmd.CommandPath())
		if !found {
			t.Errorf("%s is missing", cmd.CommandPath())
		}
		section, _, _ := strings.Cut(rest, "\n.S")
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if !f.Hidden && !strings.Contains(section, "--"+f.Name) {
				t.Errorf("%s lacks --%s", cmd.CommandPath(), f.Name)
			}
		})
	})
}

func TestHelpIsNeverReadAsRoff(t *testing.T) {
	var page manPage
	page.paragraph(".eml files\n'quoted' C:\\new")
	page.paragraph("  one\n  two")
	const want = ".PP\n\\&.eml files\n\\(aqquoted\\(aq C:\\enew\n.PP\n.nf\n  one\n  two\n.fi\n"
	if got := page.String(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
