package web

import (
	"net/http"
	"strings"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service"
)

// An answer is the reply that a mail would have had.
type answer struct {
	Result hosted.Result `json:"result"`
	Text   string        `json:"text"`
	// Problems are the reply's errors alone, for a page that shows the rest in its own way.
	Problems []string      `json:"problems,omitempty"`
	Pictures [][]byte      `json:"pictures,omitempty"` // PNG
	Files    []hosted.File `json:"files,omitempty"`
}

func (s *site) say(w http.ResponseWriter, r *http.Request) error {
	var request struct{ Text, Phase, ID string }
	if err := s.readSubmission(r, &request, `{"text": "F Lon - Nth", "phase": "Spring 1901 Movement"}`); err != nil {
		return err
	}
	return s.submit(w, service.Submission{Session: sessionOf(r), Text: request.Text, Phase: request.Phase, ID: request.ID})
}

// sendPress is say for text that must all be press, whatever its lines look like.
func (s *site) sendPress(w http.ResponseWriter, r *http.Request) error {
	var request struct {
		To, Text, ID string
		Grey         bool
	}
	if err := s.readSubmission(r, &request, `{"to": "France", "text": "Shall we talk?"}`); err != nil {
		return err
	}
	opening := "BROADCAST"
	if request.To != "" {
		opening = "PRESS TO " + strings.Join(strings.Fields(request.To), " ")
	}
	if request.Grey {
		opening += " GREY"
	}
	return s.submit(w, service.Submission{Session: sessionOf(r), Text: opening + "\n" + request.Text + "\nENDPRESS", ID: request.ID, OneBlock: true})
}

func (s *site) readSubmission(r *http.Request, into any, example string) error {
	if s.Service.Holder(sessionOf(r)) == "" {
		return errVisitor
	}
	return readJSON(r, into, example)
}

func (s *site) submit(w http.ResponseWriter, submission service.Submission) error {
	reply, err := s.Service.Submit(submission)
	if err != nil {
		return err
	}
	s.Wake()
	return writeJSON(w, http.StatusOK, answer{reply.Result, reply.Text, reply.Problems, reply.Pictures, reply.Files})
}
