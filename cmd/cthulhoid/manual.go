package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func init() { commands = append(commands, newManualCommand) }

// newManualCommand is hidden, since it is for whoever packages the program.
func newManualCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "manual",
		Short:   "Print the man page",
		Long:    "Print the help of every command as one man page.",
		Example: "  cthulhoid manual | man -l -",
		Hidden:  true,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := io.WriteString(cmd.OutOrStdout(), manualOf(cmd.Root()))
			return err
		},
	}
}

// manPage is roff. Cobra's own generator reads help as Markdown, which runs
// the lines of an example together.
type manPage struct{ strings.Builder }

func manualOf(root *cobra.Command) string {
	var page manPage
	fmt.Fprintf(&page, ".TH CTHULHOID 1 \"\" \"cthulhoid %s\" \"User Commands\"\n.nh\n.ad l\n", release)
	page.put(".SH NAME", root.Name()+" - "+root.Short)
	page.put(".SH SYNOPSIS", root.Name()+" COMMAND [flags]")
	page.WriteString(".SH DESCRIPTION\n")
	page.describe(root)
	page.WriteString(".SH COMMANDS\n")
	page.subcommands(root)
	page.put(".SH EXIT STATUS", "0 on success. Otherwise 1, with the cause on standard error.")
	page.put(".SH SEE ALSO", "The pages for players, GMs, Keepers and operators in /usr/share/doc/cthulhoid.")
	return page.String()
}

func (p *manPage) subcommands(parent *cobra.Command) {
	for _, cmd := range parent.Commands() {
		if cmd.IsAvailableCommand() && cmd.Name() != "completion" {
			p.put(".SS", cmd.UseLine())
			p.describe(cmd)
			p.subcommands(cmd)
		}
	}
}

func (p *manPage) describe(cmd *cobra.Command) {
	for paragraph := range strings.SplitSeq(cmd.Long, "\n\n") {
		p.paragraph(paragraph)
	}
	cmd.LocalFlags().VisitAll(p.flag)
	if cmd.HasExample() {
		p.paragraph("For example:")
		p.paragraph(cmd.Example)
	}
}

// paragraph lets prose flow, and keeps the lines of anything indented.
func (p *manPage) paragraph(text string) {
	if !strings.Contains("\n"+text, "\n ") {
		p.put(".PP", text)
		return
	}
	p.put(".PP\n.nf", text)
	p.WriteString(".fi\n")
}

func (p *manPage) flag(f *pflag.Flag) {
	if f.Hidden {
		return
	}
	value, usage := pflag.UnquoteUsage(f)
	name := "--" + f.Name
	if f.Shorthand != "" {
		name = "-" + f.Shorthand + ", " + name
	}
	switch f.DefValue {
	case "", "0", "false", "[]":
	default:
		usage += " (default " + f.DefValue + ")"
	}
	p.put(".TP\n.B", strings.TrimSpace(name+" "+value)+"\n"+usage)
}

// put writes a request, and then text that roff is to print as it stands.
func (p *manPage) put(request, text string) {
	escape := strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, "\n.", "\n\\&.")
	p.WriteString(request + escape.Replace("\n"+text) + "\n")
}
