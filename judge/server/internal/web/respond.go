package web

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io"
	"net/http"
	"path"
	"strings"
	"time"
)

var templates = template.Must(template.ParseFS(files, "templates/*.html"))

func render(w http.ResponseWriter, status int, name string, data any) error {
	var page bytes.Buffer
	if err := templates.ExecuteTemplate(&page, name, data); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = page.WriteTo(w) // a reader who has gone cannot be told
	return nil
}

// A notice is a page of one message.
type notice struct{ Title, Text, Game string }

func (s *site) failPage(w http.ResponseWriter, r refusal) {
	_ = render(w, r.status, "notice.html", notice{Title: http.StatusText(r.status), Text: r.text}) // it holds only strings
}

func writeJSON(w http.ResponseWriter, status int, value any) error {
	data, err := encode(value)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(data)
	return nil
}

// encode leaves markup as it is: escaped, a drawing would be a third larger.
func encode(value any) ([]byte, error) {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return data.Bytes(), err
}

func failJSON(w http.ResponseWriter, r refusal) {
	_ = writeJSON(w, r.status, answer{Result: "refused", Text: r.text}) // it holds only strings
}

// readJSON reads a request's body, and shows an example if it cannot.
func readJSON(r *http.Request, into any, example string) error {
	body, err := io.ReadAll(r.Body)
	if _, tooBig := errors.AsType[*http.MaxBytesError](err); tooBig {
		return errTooBig
	}
	if err != nil || json.Unmarshal(body, into) != nil {
		return refusal{http.StatusBadRequest, "The request could not be read. Send JSON such as " + example + "."}
	}
	return nil
}

// serveUnchanging sends what seldom changes, unless the browser has it already.
func serveUnchanging(w http.ResponseWriter, r *http.Request, contentType string, data []byte) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Cache-Control", "private, no-cache")
	w.Header().Set("ETag", fmt.Sprintf(`"%.12x"`, sha256.Sum256(data)))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
}

// The system's own table of types may be wrong about scripts, and a browser will not run a module of the wrong type.
var staticTypes = map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml"}

func serveStatic(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("file")
	data, err := files.ReadFile("static/" + name)
	if err != nil || strings.Contains(name, "/") {
		return refusal{http.StatusNotFound, "There is no such file."}
	}
	serveUnchanging(w, r, staticTypes[path.Ext(name)], data)
	return nil
}
