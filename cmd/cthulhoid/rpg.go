package main

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"cthulhoid/cmd/cthulhoid/internal/files"
	"cthulhoid/cmd/cthulhoid/internal/tabletop"
	"cthulhoid/rpg"
)

func init() { commands = append(commands, newRPGCommand) }

func newRPGCommand() *cobra.Command {
	var game tabletop.Game
	var faces, seed string
	cmd := &cobra.Command{
		Use:   "rpg ['COMMAND']",
		Short: "Roll dice and keep sheets for Call of Cthulhu and 1-2-3 Cthulhu",
		Long: `Plays one command of Call of Cthulhu (7th edition) or, after a leading 123,
of 1-2-3 Cthulhu, and shows its working. With no command it is a prompt, or
reads commands from standard input. The command HELP lists the others.`,
		Example: `  cthulhoid rpg 'CHECK Spot Hidden 60 BONUS'
  cthulhoid rpg 'ODDS 123 CHECK 4 NEED 2'
  cthulhoid rpg --table friday.toml 'NEW Ada: ROLL, Library Use 70'
  cthulhoid rpg --table friday.toml 'SAN 1/1d6 AS Ada'
  cthulhoid rpg --json --dice 40,7 'CHECK 50'`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			game.Out, game.Err = cmd.OutOrStdout(), cmd.ErrOrStderr()
			switch listed := cmd.Flags().Changed("dice"); {
			case listed && (len(args) == 0 || cmd.Flags().Changed("seed")):
				err = errors.New("--dice lists the faces of one command; give that command, and no --seed")
			case listed:
				game.Dice, err = parseFaces(faces)
			case cmd.Flags().Changed("seed"):
				game.Dice, err = parseSeed(seed)
			default:
				game.Dice, err = rpg.NewSeed(rand.Reader)
			}
			switch {
			case err != nil:
			case len(args) > 0:
				err = game.Play(strings.Join(args, " "))
			default:
				err = game.Prompt(cmd.InOrStdin())
			}
			return rpgFailure(cmd, game.JSON, err)
		},
	}
	cmd.PersistentFlags().BoolVar(&game.JSON, "json", false, "print one JSON object for each result or error")
	cmd.Flags().StringVar(&faces, "dice", "", "use these `FACES`, such as 3,3,5, in the order that HELP gives")
	cmd.Flags().StringVar(&seed, "seed", "", "draw repeatable dice from the number `N`")
	cmd.Flags().StringVar(&game.Path, "table", "", "keep sheets and the state of play in this TOML `FILE`")
	cmd.AddCommand(newRPGVerifyCommand(&game.JSON), newRPGImportCommand(&game))
	return cmd
}

// rpgFailure prints an error as JSON if that was asked for, and otherwise leaves it to main.
func rpgFailure(cmd *cobra.Command, asJSON bool, err error) error {
	switch {
	case errors.Is(err, tabletop.ErrSomeFailed):
		return errReported
	case err == nil || !asJSON:
		return err
	}
	return errors.Join(errReported, json.NewEncoder(cmd.OutOrStdout()).Encode(map[string]string{"error": err.Error()}))
}

func parseFaces(list string) (faces rpg.Faces, err error) {
	for _, word := range strings.Fields(strings.ReplaceAll(list, ",", " ")) {
		face, err := strconv.Atoi(word)
		if err != nil {
			return nil, fmt.Errorf("--dice takes whole numbers with commas between, such as 3,3,5; not %q", word)
		}
		faces = append(faces, face)
	}
	return faces, nil
}

func parseSeed(digits string) (rpg.Seed, error) {
	if digits == "" || strings.Trim(digits, "0123456789") != "" {
		return rpg.Seed{}, fmt.Errorf("--seed takes a whole number, such as 1; not %q", digits)
	}
	return rpg.SeedFrom(digits), nil
}

func newRPGImportCommand(game *tabletop.Game) *cobra.Command {
	var name string
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Make a character from an export of The Dhole's House",
		Long: `Reads an investigator from the JSON that The Dhole's House exports, shows the
sheet, and lists what it left out. With --table the sheet is kept. FILE may be -
for standard input.`,
		Example: "  cthulhoid rpg import --table friday.toml --name Nora nora.json",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			game.Out = cmd.OutOrStdout()
			return rpgFailure(cmd, game.JSON, game.Import(args[0], name, cmd.InOrStdin()))
		},
	}
	cmd.Flags().StringVar(&game.Path, "table", "", "keep the sheet in this TOML `FILE`")
	cmd.Flags().StringVar(&name, "name", "", "call the character `NAME`, whatever the file says")
	return cmd
}

func newRPGVerifyCommand(asJSON *bool) *cobra.Command {
	return &cobra.Command{
		Use:   "verify LOG",
		Short: "Recheck a campaign's dice log",
		Long: `Rechecks the hashes, numbering, faces and results in the dice log that a
campaign's EXPORT sends, and exits 1 naming the first bad roll. Faces can be
checked only once the Keeper has published their seed with REVEAL. LOG may be -
for standard input.`,
		Example: "  cthulhoid rpg verify dice.jsonl",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return rpgFailure(cmd, *asJSON, verifyDiceLog(cmd, args[0], *asJSON))
		},
	}
}

func verifyDiceLog(cmd *cobra.Command, path string, asJSON bool) error {
	log, err := files.ReadArgument(path, cmd.InOrStdin(), rpg.MaxLogSize)
	if err != nil {
		return err
	}
	audit, err := rpg.Verify(log)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if asJSON {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(audit)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), `No fault found.
%6d verified against a revealed seed
%6d consistent, but their seed is not yet revealed
%6d hidden, and so unchecked
%6d of these marked void
`, audit.Verified, audit.Unrevealed, audit.Unchecked, audit.Void)
	return err
}
