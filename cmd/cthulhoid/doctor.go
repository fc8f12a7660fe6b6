package main

import (
	"net"
	"time"

	"github.com/spf13/cobra"

	"cthulhoid/cmd/cthulhoid/internal/doctor"
)

func init() { commands = append(commands, newDoctorCommand) }

func newDoctorCommand() *cobra.Command {
	var (
		flags folderFlags
		wait  time.Duration
	)
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the config and the mailbox, and name whatever is wrong",
		Long: `Check the config and the data folder, log in to both mail servers, send the
judge a mail and wait for it to arrive. Check the DKIM signatures on the latest
mail, to say whether players can just reply. It exits with 1 if anything failed.

It changes no game and no other mail, so it is safe while the judge is serving.`,
		Example: "  cthulhoid doctor --config /etc/cthulhoid/cthulhoid.toml",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			settings, err := loadConfig(flags.config)
			if err != nil {
				return err
			}
			if !doctor.Examine(cmd.Context(), cmd.OutOrStdout(), settings, flags.choose(settings.Data), wait, net.DefaultResolver.LookupTXT) {
				return errReported
			}
			return nil
		},
	}
	flags.addTo(cmd)
	cmd.Flags().DurationVar(&wait, "wait", time.Minute, "how long the test mail may take to arrive")
	return cmd
}
