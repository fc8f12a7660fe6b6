package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"cthulhoid/judge/server"
)

func init() {
	commands = append(commands, newStatusCommand, newExportCommand, newBackupCommand, newVerifyCommand, newGMCommand)
}

// onFolder completes a command that works on a data folder, and takes the arguments that its Use names.
func onFolder(cmd *cobra.Command, run func(cmd *cobra.Command, dir string, args []string) error) *cobra.Command {
	var flags folderFlags
	flags.addTo(cmd)
	cmd.Long += "\n\nThis works whether or not the judge is running."
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) != strings.Count(cmd.Use, " ") {
			return fmt.Errorf("write it as: %s", cmd.UseLine())
		}
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		dir, err := flags.folder()
		if err != nil {
			return err
		}
		return run(cmd, dir, args)
	}
	return cmd
}

func newStatusCommand() *cobra.Command {
	var check bool
	cmd := onFolder(&cobra.Command{
		Use:   "status",
		Short: "Show the games, their deadlines and the mail queue",
		Long: `Show each game with its phase and deadline, the mail that is waiting, what the
running judge is failing to do, and anything that it has set aside.`,
		Example: "  cthulhoid status --data games\n  cthulhoid status --check >/dev/null",
	}, func(cmd *cobra.Command, dir string, _ []string) error {
		if check {
			return server.Check(cmd.Context(), dir, cmd.OutOrStdout())
		}
		return server.Status(cmd.Context(), dir, cmd.OutOrStdout())
	})
	cmd.Flags().BoolVar(&check, "check", false, "for a monitor: exit with 1 if the judge is not running, or anything is failing")
	return cmd
}

func newExportCommand() *cobra.Command {
	return onFolder(&cobra.Command{
		Use:   "export GAME",
		Short: "Print a game as a script",
		Long: `Print a game as a script that adjudicate replays to the same position. Pending
orders, if any, are its last turn, so the script holds all the game's secrets.`,
		Example: "  cthulhoid export first --data games | cthulhoid adjudicate",
	}, func(cmd *cobra.Command, dir string, args []string) error {
		return server.Export(cmd.Context(), dir, args[0], cmd.OutOrStdout())
	})
}

func newBackupCommand() *cobra.Command {
	return onFolder(&cobra.Command{
		Use:   "backup FILE",
		Short: "Write a consistent copy of the database",
		Long: `Write a consistent copy of the database to FILE, whole or not at all. To restore
it, put it in an empty data folder as cthulhoid.db.`,
		Example: "  cthulhoid backup monday.db --data games",
	}, func(cmd *cobra.Command, dir string, args []string) error {
		if err := server.Backup(cmd.Context(), dir, args[0]); err != nil {
			return err
		}
		_, err := fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s. To restore it, put it in an empty data folder as cthulhoid.db.\n", args[0])
		return err
	})
}

func newVerifyCommand() *cobra.Command {
	return onFolder(&cobra.Command{
		Use:   "verify",
		Short: "Check the database and replay every phase",
		Long: `Check every page and record of the database, and replay every phase of every game
against what is stored. Each fault is listed, and the exit status is then 1.`,
		Example: "  cthulhoid verify --data games",
	}, func(cmd *cobra.Command, dir string, _ []string) error {
		return server.Verify(cmd.Context(), dir, cmd.OutOrStdout())
	})
}

func newGMCommand() *cobra.Command {
	return onFolder(&cobra.Command{
		Use:   "gm GAME ADDRESS",
		Short: "Replace a game's lost GM",
		Long: `Make ADDRESS the GM of a game, or the Keeper of a campaign. The old one is shut
out, and the new one is mailed a code with which to choose a password.`,
		Example: "  cthulhoid gm first deputy@example.org --data games",
	}, func(cmd *cobra.Command, dir string, args []string) error {
		return server.Appoint(cmd.Context(), dir, args[0], args[1], cmd.OutOrStdout())
	})
}
