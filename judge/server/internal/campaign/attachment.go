package campaign

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/orders/typed"
)

// An attachment is a file that came with the message in hand.
type attachment struct {
	file
	data []byte
	// label is the name that commands use, and differs from every other's.
	label string
	// claimed says that a command names it or a story has taken it, so that it goes with no other story.
	claimed bool
	// aside is why it goes with no story, or "".
	aside string
}

// attachments are the files of one message, and where each is to go.
type attachments struct {
	all []*attachment
	// size counts the bytes that the message's mail may have to carry.
	size     int
	hasStory bool
}

// safeType is a type under which no mail program will run a file, or show it as a page.
// Only what is truly a picture is called one.
func safeType(data []byte) string {
	kind, _, _ := strings.Cut(http.DetectContentType(data), ";")
	if isOneOf(kind, "image/png", "image/jpeg", "image/gif", "image/webp", "application/pdf", "audio/mpeg") {
		return kind
	}
	return "application/octet-stream"
}

// isDecoration tells a signature's logo or card from an incidental file that its sender might miss.
func isDecoration(kind string) bool {
	return strings.HasPrefix(kind, "image/") || strings.HasSuffix(kind, "vcard") || kind == "application/pgp-keys"
}

func (k *campaign) readAttachments(sender *member, files []hosted.File) *attachments {
	a := new(attachments)
	var labels []string
	for _, in := range files {
		f := file{Type: safeType(in.Data), Size: len(in.Data), Sum: fmt.Sprintf("%x", sha256.Sum256(in.Data))}
		f.Name = cmp.Or(wording.Clip(squeeze(wording.Printable(in.Name)), 100), strings.Replace(f.Type, "/", ".", 1))
		next := &attachment{file: f, data: in.Data, label: unusedName(f.Name, labels)}
		switch {
		case in.Incidental && isDecoration(in.Type), slices.ContainsFunc(a.all, func(had *attachment) bool { return had.file == f }):
			continue
		case in.Incidental:
			next.aside = "it may be part of a mail, and hold secrets"
		case isOneOf(f.Name, k.Name+".toml", k.Name+".log", k.Name+".txt"),
			slices.ContainsFunc(k.Handouts, func(h handout) bool { return h.Sum == f.Sum && h.Mailed.holds(sender) }):
			next.aside = "it came from the judge"
		}
		a.all, labels = append(a.all, next), append(labels, next.label)
	}
	return a
}

// named is the attachment whose name the text spells, with or without its extension, or nil.
func (a *attachments) named(text string) *attachment {
	var found []*attachment
	for _, f := range a.all {
		if strings.EqualFold(f.label, text) {
			return f
		}
		if text == "" || strings.EqualFold(strings.TrimSuffix(f.label, path.Ext(f.label)), text) {
			found = append(found, f)
		}
	}
	if len(found) == 1 {
		return found[0]
	}
	return nil
}

// exports are the attachments that IMPORT may mean by some text.
func (a *attachments) exports(text string) []*attachment {
	if f := a.named(strings.Trim(text, `"`)); f != nil {
		return []*attachment{f}
	}
	return slices.DeleteFunc(slices.Clone(a.all), func(f *attachment) bool { return text != "" || !strings.EqualFold(path.Ext(f.Name), ".json") })
}

// readPlacing parts "HANDOUT file TO readers". A file's own name may hold the word.
func (a *attachments) readPlacing(it item) (name, readers string) {
	if it.rest != "" && a.named(it.rest) != nil {
		return it.rest, ""
	}
	name, readers = cutKeyword(it.rest, "TO")
	return strings.Trim(name, `"`), readers
}

// loose are the files that go with the story.
func (a *attachments) loose() []*attachment {
	return slices.DeleteFunc(slices.Clone(a.all), func(f *attachment) bool { return f.claimed || f.aside != "" })
}

// planFiles settles where each attachment goes. Its error refuses the whole message, since a file cannot be called back.
func (s *session) planFiles(m hosted.Message) error {
	a := s.files
	if len(a.all) == 0 {
		return nil
	}
	var circles []string
	var unclear *item
	for st := range reader(func(string) error { return nil }).Read(m.Lines) {
		switch it := itemOf(st); {
		case it.isStory:
			circles = append(circles, s.circleName(it))
		case !s.claim(it):
			unclear = &it
		}
	}
	slices.Sort(circles)
	a.hasStory = len(circles) > 0
	if err := s.camp.checkRoom(a); err != nil {
		return err
	}
	for _, f := range a.all {
		const longestText = 256 << 10
		text := f.Name
		if f.Size < longestText && utf8.Valid(f.data) {
			text += "\n" + string(f.data)
		}
		if (f.claimed || f.aside == "") && m.CheckText(text) != nil {
			return hosted.Refuse("an attached file holds your password, in its name or its text. Send the mail again without it")
		}
	}
	loose := namesOf(a.loose(), func(f *attachment) string { return f.label })
	if len(loose) == 0 || !a.hasStory {
		return nil
	}
	var doubt string
	switch {
	case unclear != nil:
		doubt = fmt.Sprintf("line %d may be meant to place a file", unclear.line.Number)
	case len(slices.Compact(circles)) > 1:
		doubt = "this mail has stories for different readers"
	case m.FilesShared:
		doubt = "this mail signs on more than once"
	default:
		return nil
	}
	return hosted.Refuse("%s, so I cannot tell who should get %s. Send the whole mail again, with a line such as "+
		"\"HANDOUT %s TO ALL\" or \"HANDOUT %[3]s TO name\" for each file", doubt, wording.Series(loose, "and"), loose[0])
}

// claim marks the attachments that a command names. It reports false for a line that seems to place one, and does not.
func (s *session) claim(it item) bool {
	a := s.files
	name, readers := a.readPlacing(it)
	switch {
	case it.verb == "IMPORT":
		text, _ := cutKeyword(it.rest, "AS")
		for _, f := range append(a.exports(text), a.exports("")...) {
			f.claimed = true
		}
	case it.verb == "HANDOUT" && a.named(name) != nil:
		a.named(name).claimed = a.named(name).claimed || readers != ""
	case it.verb == "HANDOUT":
		_, labels := s.camp.handoutsOf(s.sender)
		_, err := pick(name, labels, "handout")
		return err == nil
	case readers != "":
		return !slices.ContainsFunc(a.all, func(f *attachment) bool { return strings.Contains(strings.ToLower(it.text), strings.ToLower(f.label)) }) &&
			len(typed.Nearest(it.verb, []string{"HANDOUT"})) == 0
	}
	return true
}

// circleName is the same for two stories if they have the same readers.
func (s *session) circleName(it item) string {
	if it.verb == "SAY" {
		return "everyone"
	}
	names, err := s.camp.listeners(it)
	if err != nil {
		return it.text
	}
	to, _ := s.circleOf(names)
	return fmt.Sprint(to.and(audience{}).Readers)
}

func (k *campaign) checkRoom(a *attachments) error {
	count, kept := 0, 0
	for _, h := range k.Handouts {
		kept += h.Size
	}
	for _, f := range a.all {
		if f.claimed || f.aside == "" {
			count, a.size = count+1, a.size+f.Size
		}
	}
	switch {
	case count > mostMailFiles || a.size > mostMailBytes:
		return hosted.Refuse("a mail carries at most %d files and %d MB, and this has %s and %.1f MB. Send it again with fewer or smaller files",
			mostMailFiles, mostMailBytes>>20, wording.Count(count, "file"), float64(a.size)/(1<<20))
	case count > 0 && (len(k.Handouts)+count > mostHandouts || kept+a.size > mostCampaignBytes):
		return hosted.Refuse("a campaign keeps at most %d handouts and %d MB, and these files would pass that. Send the mail again without them",
			mostHandouts, mostCampaignBytes>>20)
	}
	return nil
}

// handOutLoose gives the loose files to a story's readers.
func (s *session) handOutLoose(to audience) (passages []passage) {
	for _, f := range s.files.loose() {
		f.claimed, passages = true, append(passages, s.give(f.file, f.data, to))
	}
	return passages
}

// reportUnsent says which attachments went to nobody.
func (s *session) reportUnsent() {
	for _, f := range s.files.all {
		const remedy = "The file %s went to nobody, because %s. To hand it out, attach it again with \"HANDOUT %[1]s TO ALL\", or with names."
		switch {
		case f.claimed:
		case f.aside == "":
			s.call.Reply.Fail(hosted.Line{}, fmt.Sprintf(remedy, f.label, "no story was sent with it"))
		case s.files.hasStory:
			s.call.Reply.Warn(fmt.Sprintf(remedy, f.label, f.aside))
		}
	}
}
