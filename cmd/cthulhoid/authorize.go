package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"cthulhoid/cmd/cthulhoid/internal/config"
)

func init() { commands = append(commands, newAuthorizeCommand) }

func newAuthorizeCommand() *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:   "authorize",
		Short: "Sign in once to a mailbox that needs OAuth",
		Long: `Get the first OAuth refresh token for the judge's mailbox, as Microsoft 365
needs. It shows a code to enter in a browser on any machine, waits, and writes
the config's oauth_refresh_token_file.`,
		Example: "  cthulhoid authorize --config /etc/cthulhoid/cthulhoid.toml",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			settings, err := config.Load(path)
			if err != nil {
				return err
			}
			err = settings.Authorize(cmd.Context(), func(page, code string) {
				fmt.Fprintf(cmd.OutOrStdout(), "Open %s, enter the code %s, and sign in as %s.\n", page, code, settings.Account.Address)
			})
			if err == nil {
				fmt.Fprintln(cmd.OutOrStdout(), `The judge may now use the mailbox. "cthulhoid doctor" checks it.`)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&path, "config", defaultConfigFile, "read settings from `FILE`")
	return cmd
}
