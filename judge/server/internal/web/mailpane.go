package web

import (
	"bytes"
	"cmp"
	"fmt"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/jhillyerd/enmime/v2"

	"cthulhoid/mail"
)

const mostMailsListed = 200

// Anyone may have written a mail, so its HTML runs no script, sends no form and fetches nothing from elsewhere.
const mailPolicy = "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"

func (s *site) mailPage(w http.ResponseWriter, r *http.Request) error {
	return render(w, http.StatusOK, "mail.html", struct{ Address, Judge string }{s.mailbox(r).Address, s.Service.Address()})
}

// fetch reads the browser's inbox as any mail client would, but marks nothing. pick is given the number of mails.
func (s *site) fetch(r *http.Request, options *imap.FetchOptions, pick func(count uint32) imap.NumSet) ([]*imapclient.FetchMessageBuffer, error) {
	account := s.mailbox(r)
	client, err := imapclient.DialInsecure(account.IMAP.Addr, nil)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	if err := client.Login(account.Address, account.Password).Wait(); err != nil {
		return nil, err
	}
	inbox, err := client.Select("INBOX", &imap.SelectOptions{ReadOnly: true}).Wait()
	if err != nil || inbox.NumMessages == 0 {
		return nil, err
	}
	return client.Fetch(pick(inbox.NumMessages), options).Collect()
}

type envelopeJSON struct {
	UID     imap.UID  `json:"uid"`
	From    string    `json:"from"`
	Subject string    `json:"subject"`
	Date    time.Time `json:"date"`
}

func (s *site) mailList(w http.ResponseWriter, r *http.Request) error {
	mails, err := s.fetch(r, &imap.FetchOptions{UID: true, Envelope: true, InternalDate: true}, func(count uint32) imap.NumSet {
		return imap.SeqSet{{Start: count - min(count, mostMailsListed) + 1, Stop: count}}
	})
	if err != nil {
		return err
	}
	list := []envelopeJSON{}
	for _, m := range slices.Backward(mails) {
		e := envelopeJSON{UID: m.UID, Date: m.InternalDate}
		if m.Envelope != nil && len(m.Envelope.From) > 0 {
			e.From, e.Subject = m.Envelope.From[0].Addr(), m.Envelope.Subject
		}
		list = append(list, e)
	}
	return writeJSON(w, http.StatusOK, list)
}

var errNoMail = refusal{http.StatusNotFound, "There is no such mail."}

func (s *site) openMail(r *http.Request, uid string) (*enmime.Envelope, error) {
	n, err := strconv.ParseUint(uid, 10, 32)
	if err != nil || n == 0 {
		return nil, errNoMail
	}
	whole := &imap.FetchItemBodySection{Peek: true}
	mails, err := s.fetch(r, &imap.FetchOptions{BodySection: []*imap.FetchItemBodySection{whole}}, func(uint32) imap.NumSet { return imap.UIDSetNum(imap.UID(n)) })
	if err != nil || len(mails) == 0 {
		return nil, cmp.Or(err, error(errNoMail))
	}
	m, err := enmime.ReadEnvelope(bytes.NewReader(mails[0].FindBodySection(whole)))
	if err != nil {
		return nil, refusal{http.StatusUnprocessableEntity, "This mail is too damaged to show."}
	}
	return m, nil
}

func partsOf(m *enmime.Envelope) []*enmime.Part {
	return slices.Concat(m.Inlines, m.OtherParts, m.Attachments)
}

func (s *site) mailText(w http.ResponseWriter, r *http.Request) error {
	m, err := s.openMail(r, r.PathValue("uid"))
	if err != nil {
		return err
	}
	files := map[int]string{}
	for i, part := range partsOf(m) {
		if part.ContentID == "" || m.HTML == "" {
			files[i] = cmp.Or(part.FileName, "attachment")
		}
	}
	return writeJSON(w, http.StatusOK, map[string]any{"text": m.Text, "html": m.HTML != "", "files": files, "game": m.GetHeader("X-Cthulhoid-Game")})
}

func (s *site) mailHTML(w http.ResponseWriter, r *http.Request) error {
	m, err := s.openMail(r, r.PathValue("uid"))
	if err != nil {
		return err
	}
	var pictures []string
	for i, part := range partsOf(m) {
		pictures = append(pictures, `"cid:`+part.ContentID+`"`, fmt.Sprintf(`"part/%d"`, i))
	}
	w.Header().Set("Content-Security-Policy", mailPolicy)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = strings.NewReplacer(pictures...).WriteString(w, m.HTML)
	return nil
}

func (s *site) mailPart(w http.ResponseWriter, r *http.Request) error {
	m, err := s.openMail(r, r.PathValue("uid"))
	if err != nil {
		return err
	}
	i, err := strconv.Atoi(r.PathValue("part"))
	if err != nil || i < 0 || i >= len(partsOf(m)) {
		return errNoMail
	}
	part := partsOf(m)[i]
	w.Header().Set("Content-Security-Policy", mailPolicy)
	w.Header().Set("Content-Type", part.ContentType)
	if !slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, part.ContentType) {
		w.Header().Set("Content-Type", "application/octet-stream")
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": cmp.Or(part.FileName, "attachment")}))
	}
	_, _ = w.Write(part.Content)
	return nil
}

func (s *site) mailSend(w http.ResponseWriter, r *http.Request) error {
	var request struct {
		Subject, Text string
		Answers       imap.UID
	}
	if err := readJSON(r, &request, `{"subject": "Hello", "text": "HELP"}`); err != nil {
		return err
	}
	draft := mail.Draft{Subject: request.Subject, Text: request.Text}
	if request.Answers != 0 {
		parent, err := s.openMail(r, fmt.Sprint(request.Answers))
		if err != nil {
			return err
		}
		for _, id := range strings.Fields(parent.GetHeader("References") + " " + parent.GetHeader("Message-ID")) {
			draft.InReplyTo = strings.Trim(id, "<>")
			draft.References = append(draft.References, draft.InReplyTo)
		}
	}
	if err := s.write(r, draft); err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, answer{Result: "ok", Text: "Sent."})
}
