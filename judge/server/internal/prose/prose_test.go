package prose_test

import (
	"strings"
	"testing"

	"cthulhoid/judge/server/internal/campaign"
	"cthulhoid/judge/server/internal/diplomacy"
	"cthulhoid/judge/server/internal/prose"
	"cthulhoid/judge/server/internal/service"
)

var reader = prose.ForAll(service.Commands(), diplomacy.Kind(nil), campaign.Kind())

func TestCommandsAreToldFromProse(t *testing.T) {
	commands := []string{
		"SIGNON Edemo tentacle7", "signon demo pw", "Sign off", "JOIN demo secret", "list", "Orders", "set wait", "Set manual", "PRESS TO Yig",
		"F Lon - Nth", "f lon–nth", "Lon-Nth", "A(Paz)-Ama", "3. A Lvp → Yor", "• F Stp/nc - Bar", "A Mun S A Ber - Sil",
		"Army Paris moves to Burgundy", "A Liverpool - Yorkshire", "2A/F Bog H", "Build A Lon", "England: F Lon - Nth",
		"roll 3d6", "GO BONUS", "SET LUCK on", "PHASE Spring 1931",
	}
	sentences := []string{
		"", "Dear judge,", "A happy new year to you.", "A Player | Harbour Office", "F 020 7946 0001", "Join our mailing list",
		"remove it from your system and tell the sender.", "press on its behalf.", "waive any right by sending it, and staff",
		"CHECK THIS MESSAGE FOR VIRUSES BEFORE YOU OPEN IT", "A Mun S A Ber -", "F Lon - Nth " + strings.Repeat("x", 1000),
	}
	for want, lines := range map[bool][]string{true: commands, false: sentences} {
		for _, line := range lines {
			if reader.IsCommand(line) != want {
				t.Errorf("IsCommand(%.40q) is not %v", line, want)
			}
		}
	}
}
