package campaign

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
)

// The limits on handouts.
const (
	mostMailBytes     = 10 << 20
	mostMailFiles     = 20
	mostCampaignBytes = 200 << 20
	mostHandouts      = 2000
)

// A file names bytes that are kept in a side record.
type file struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Size int    `json:"size"`
	Sum  string `json:"sum"` // SHA-256
}

func (f file) record() string { return "file/" + f.Sum }

func (f file) describe() string {
	return fmt.Sprintf("%s (%d KB)", f.Name, (f.Size+1023)>>10)
}

var unfitForID = regexp.MustCompile(`[^A-Za-z0-9._-]+`)

// pictureID is "" for a file that is not shown inline. Mail programs take a picture's name from it.
func (f file) pictureID() string {
	if !strings.HasPrefix(f.Type, "image/") {
		return ""
	}
	return wording.Clip(unfitForID.ReplaceAllString(f.Name, "_"), 60) + "@" + f.Sum[:16]
}

// A handout is a file, and who has been given it.
type handout struct {
	file
	audience
	// Mailed holds those to whom the judge has sent it, and whose replies may bring it back.
	Mailed audience `json:"mailed,omitzero"`
}

func (k *campaign) handoutOf(f file) *handout {
	if at := slices.IndexFunc(k.Handouts, func(h handout) bool { return h.file == f }); at >= 0 {
		return &k.Handouts[at]
	}
	return nil
}

// handoutsOf gives the files that a member holds, and the name by which they ask for each.
func (k *campaign) handoutsOf(m *member) (files []file, labels []string) {
	for _, h := range k.Handouts {
		if m.Role == keeps || h.holds(m) {
			files, labels = append(files, h.file), append(labels, unusedName(h.Name, labels))
		}
	}
	return files, labels
}

// unusedName tells apart files that have one name, as a phone's pictures do.
func unusedName(name string, used []string) string {
	label, extension := name, path.Ext(name)
	for n := 2; slices.Contains(used, label); n++ {
		label = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(name, extension), n, extension)
	}
	return label
}

// enclose gives the attachments of a mail to a member, each once.
func (k *campaign) enclose(m *member, files []file) (attached []hosted.File) {
	for i, f := range files {
		if slices.Index(files, f) == i {
			h := k.handoutOf(f)
			h.Mailed = h.Mailed.and(only(m))
			attached = append(attached, hosted.File{Name: f.Name, Type: f.Type, Table: k.Name, Record: f.record(), ID: f.pictureID()})
		}
	}
	return attached
}

// give hands a file out, and gives the passage that carries it. Data is nil for one that is stored already.
func (s *session) give(f file, data []byte, to audience) passage {
	if s.camp.handoutOf(f) == nil {
		s.call.Records.Put(f.record(), data)
		s.camp.Handouts = append(s.camp.Handouts, handout{file: f})
	}
	h := s.camp.handoutOf(f)
	h.audience = h.and(to).and(only(s.sender))
	return passage{audience: to, Text: "Handout: " + f.describe(), File: &f}
}

// handOut places a file with its readers, or sends the sender one of theirs again.
func (s *session) handOut(it item) error {
	text, readers := s.files.readPlacing(it)
	if attached := s.files.named(text); attached != nil && readers == "" {
		if attached.claimed || !s.files.hasStory {
			return hosted.Refuse("say who gets it, as in HANDOUT %s TO ALL", attached.label)
		}
		return nil // it goes with the story
	} else if attached != nil {
		return s.place(attached.file, attached.data, readers)
	}
	files, labels := s.camp.handoutsOf(s.sender)
	label, err := pick(text, labels, "handout of yours")
	if err != nil {
		return err
	}
	f := files[slices.Index(labels, label)]
	if s.files.size+f.Size > mostMailBytes {
		return hosted.Refuse("a mail carries at most %d MB of files; send this line in a mail of its own", mostMailBytes>>20)
	}
	s.files.size += f.Size
	if readers != "" {
		return s.place(f, nil, readers)
	}
	s.news.reply.Add(doc.Event{Passages: []doc.Passage{{Text: "Handout: " + f.describe(), Picture: f.pictureID()}}})
	// A reply may be shown on the page, and so holds its own copy.
	again := s.camp.enclose(s.sender, []file{f})[0]
	again.Data, again.Record = s.call.Records.Get(again.Record), ""
	s.news.attached = append(s.news.attached, again)
	return nil
}

func (s *session) place(f file, data []byte, readers string) error {
	if s.sender.Role == watches || s.camp.Closed {
		return hosted.Refuse("only the Keeper and players hand files out, and only while the campaign is open")
	}
	to, whom := everyone, "everyone"
	if !isOneOf(strings.ToUpper(readers), "ALL", "EVERYONE") {
		names, err := pickAll(readers, append(s.camp.played(), "Keeper"), "reader")
		if err != nil {
			return err
		}
		to, whom = s.circleOf(names)
	}
	s.news.tell(s.sender.name()+" hands a file to "+whom+":", s.give(f, data, to))
	return nil
}

func (s *session) listHandouts(item) error {
	files, labels := s.camp.handoutsOf(s.sender)
	if len(files) == 0 {
		s.show("You have no handouts.")
		return nil
	}
	lines := []string{"Your handouts, each of which \"HANDOUT name\" sends again:"}
	for i, f := range files {
		holders := s.camp.handoutOf(f).audience
		f.Name = labels[i]
		line := "  " + f.describe()
		if s.sender.Role == keeps {
			line += ": " + s.camp.Roster.describe(holders)
		}
		lines = append(lines, line)
	}
	s.show(strings.Join(lines, "\n"))
	return nil
}

func (r roster) describe(a audience) string {
	if a.Everyone {
		return "everyone"
	}
	var names []string
	for _, m := range r {
		if m.Role != keeps && a.holds(m) {
			names = append(names, m.name())
		}
	}
	return cmp.Or(wording.Series(names, "and"), "you alone")
}
