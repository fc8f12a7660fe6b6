package campaign

import (
	"encoding/json"
	"fmt"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/rpg"
)

// version is raised when an older release could not read a stored campaign.
const version = 1

// A campaign is the head record. Its events and rolls are side records.
type campaign struct {
	Version  int    `json:"version"`
	Name     string `json:"name"`
	Closed   bool   `json:"closed,omitempty"`
	Private  bool   `json:"private,omitempty"`
	Unlisted bool   `json:"unlisted,omitempty"`

	Roster  roster   `json:"roster"`
	LastID  memberID `json:"last_id"`
	Invited []string `json:"invited,omitempty"`
	Barred  []string `json:"barred,omitempty"`

	// Sheets is the table file, as of the last Encode.
	Sheets string  `json:"sheets"`
	Drafts []draft `json:"drafts,omitempty"`

	Calls []calledRoll `json:"calls,omitempty"`
	// Failures holds each character's last failed check, and Pushes those that await the Keeper.
	Failures []failure `json:"failures,omitempty"`
	Pushes   []failure `json:"pushes,omitempty"`

	// Held are the attacks that await the Keeper, at a strict table.
	Held []throw `json:"held,omitempty"`
	Turn turn    `json:"turn,omitzero"`

	Handouts []handout `json:"handouts,omitempty"`
	// Unseen holds the Keeper's sheets that some players have not met, each with those who have.
	Unseen map[string]audience `json:"unseen,omitempty"`

	Seed   rpg.Seed `json:"seed"`
	Marks  []mark   `json:"marks"`
	Events int      `json:"events"`

	table *rpg.Table
}

func (k *campaign) title() string { return systemTitles[k.table.System()] }

func (k *campaign) subject(words string) string { return "[" + k.Name + "] " + words }

func (k *campaign) Encode() ([]byte, error) {
	sheets, err := k.table.Encode()
	if err != nil {
		return nil, err
	}
	k.Sheets = string(sheets)
	return json.Marshal(k)
}

func (k *campaign) NeedsPassword() bool { return false }

func (k *campaign) HasInitial(address string, letter rune) bool {
	return (letter == 'K' || letter == 'M') && k.Roster.keeper().Address == address
}

func (k *campaign) Listing() string {
	if k.Unlisted || k.Closed {
		return ""
	}
	return k.summary()
}

func (k *campaign) Status() string {
	return fmt.Sprintf("%s; %s, %d awaited", k.summary(), wording.Count(k.table.Rolls(), "roll"), len(k.Calls))
}

// summary is what anyone may know of the campaign.
func (k *campaign) summary() string {
	players := 0
	for _, m := range k.Roster {
		if m.Role == plays {
			players++
		}
	}
	door := "open to more"
	switch {
	case k.Closed:
		door = "closed"
	case k.Private:
		door = "by invitation"
	}
	return fmt.Sprintf("a campaign of %s, %s, %s", k.title(), wording.Count(players, "player"), door)
}

func (k *campaign) Look(c *hosted.Call, _ hosted.Line) error {
	text := fmt.Sprintf("%s is %s. Only its members read the story.", k.Name, k.summary())
	if !k.Closed && !k.Private {
		text += fmt.Sprintf(" To play, send \"JOIN %s password\".", k.Name)
	}
	c.Reply.Accept("LIST " + k.Name)
	c.Reply.Show(hosted.Body{Text: wording.Wrap(text)})
	return nil
}

func (*campaign) Period() string { return "" }
