package config

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"cthulhoid/cmd/cthulhoid/internal/files"
	"cthulhoid/orders/typed"
)

const largestFile = 256 << 10

func readSmall(path string) ([]byte, error) {
	data, err := files.Read(path, largestFile)
	if len(data) > largestFile {
		return nil, fmt.Errorf("%s is too large; the limit is 256 KB", path)
	}
	return data, err
}

// settings hands out a file's values by key, and gathers its faults. An empty
// or faulty value reads as the zero one.
type settings struct {
	file   string
	values map[string]any
	// known holds the keys asked for, and given counts those that had a value.
	known  []string
	given  int
	faults []error
}

func readSettings(path string, data []byte) (*settings, error) {
	// Text copied from a web page has no-break spaces, which no setting means.
	source := strings.ReplaceAll(typed.Decode(data), "\u00a0", " ")
	var values map[string]any
	if err := toml.Unmarshal([]byte(source), &values); err != nil {
		return nil, syntaxError(path, source, err)
	}
	s := &settings{file: path, values: map[string]any{}}
	for _, written := range slices.Sorted(maps.Keys(values)) {
		key := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(written)), "-", "_")
		if _, isTable := values[written].(map[string]any); isTable {
			return nil, fmt.Errorf("%s: the config has no sections; remove [%s], and write each setting as name = value", path, key)
		}
		if _, twice := s.values[key]; twice {
			s.fault(key, "is set twice")
		}
		s.values[key] = values[written]
	}
	return s, nil
}

// syntaxError never shows the line, which may hold a secret.
func syntaxError(path, source string, err error) error {
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	place, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: %s", path, cause)
	}
	row, _ := place.Position()
	lines := strings.Split(source, "\n")
	switch line := lines[min(row, len(lines))-1]; {
	case strings.Contains(cause, "already"):
	case strings.ContainsAny(line, "“”‘’"):
		cause = "the quotation marks are curly; use straight ones"
	case strings.Contains(line, `\`):
		cause = `a backslash needs 'single quotes' around its text`
	default:
		cause = `write each setting as name = "text", name = 12 or name = ["one", "two"]`
	}
	return fmt.Errorf("%s, line %d: %s", path, row, cause)
}

func (s *settings) fault(key, format string, args ...any) {
	s.faults = append(s.faults, fmt.Errorf("%s: %s %s", s.file, key, fmt.Sprintf(format, args...)))
}

func (s *settings) value(key string) any {
	value := s.values[key]
	if text, ok := value.(string); ok && strings.TrimSpace(text) == "" {
		return nil
	}
	return value
}

func (s *settings) take(key string) any {
	s.known = append(s.known, key)
	value := s.value(key)
	if value != nil {
		s.given++
	}
	return value
}

func (s *settings) require(key, what string) {
	if s.value(key) == nil {
		s.fault(key, "is missing; it is %s", what)
	}
}

// finish puts unknown keys first, since a misspelt key is often why another is missing.
func (s *settings) finish() error {
	const mostShown = 20
	later := s.faults
	s.faults = nil
	for _, key := range slices.Sorted(maps.Keys(s.values)) {
		if slices.Contains(s.known, key) || len(s.faults) == mostShown {
			continue
		}
		hint := ""
		if near := typed.Nearest(key, s.known); len(near) > 0 {
			hint = "; did you mean " + near[0] + "?"
		}
		s.fault(strconv.Quote(key), "is not a setting%s", hint)
	}
	return errors.Join(append(s.faults, later[:min(len(later), mostShown)]...)...)
}

func (s *settings) text(key string) string {
	value := s.take(key)
	text, ok := value.(string)
	if value != nil && !ok {
		s.fault(key, "should be text in quotation marks")
	}
	return strings.TrimSpace(text)
}

func (s *settings) path(key string) string {
	path := s.text(key)
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			s.fault(key, "starts with ~, but %v", err)
		}
		return filepath.Join(home, rest)
	}
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(s.file), path)
}

// list takes an array, or one text with commas or spaces in it.
func (s *settings) list(key string) []string {
	value := s.take(key)
	items, isArray := value.([]any)
	if !isArray && value != nil {
		items = []any{value}
	}
	var list []string
	for _, item := range items {
		text, ok := item.(string)
		if !ok {
			s.fault(key, `should be a list such as ["one", "two"]`)
			return nil
		}
		list = append(list, strings.Fields(strings.ReplaceAll(text, ",", " "))...)
	}
	return list
}

func (s *settings) count(key string) int {
	value := s.take(key)
	if value == nil {
		return 0
	}
	n, err := strconv.Atoi(strings.TrimSpace(fmt.Sprint(value)))
	if err != nil || n < 0 {
		s.fault(key, "should be a whole number, 0 or more")
	}
	return n
}

func (s *settings) yes(key string) bool {
	switch strings.ToLower(strings.TrimSpace(fmt.Sprint(s.take(key)))) {
	case "true", "yes", "on", "1":
		return true
	case "false", "no", "off", "0", fmt.Sprint(nil):
	default:
		s.fault(key, "should be true or false")
	}
	return false
}

func (s *settings) duration(key string, least, most time.Duration) time.Duration {
	value := s.take(key)
	if value == nil {
		return 0
	}
	d, err := time.ParseDuration(strings.ToLower(strings.Join(strings.Fields(fmt.Sprint(value)), "")))
	if err != nil || d < least || d > most {
		s.fault(key, `should be a time such as "30s" or "2m", from %.0fs to %.0fm`, least.Seconds(), most.Minutes())
	}
	return d
}

func secureURL(s *settings, key string) string {
	text := s.text(key)
	u, err := url.Parse(text)
	secure := err == nil && u.Host != "" && (u.Scheme == "https" || u.Scheme == "http" && isLoopback(u.Hostname()))
	if text != "" && !secure {
		s.fault(key, "should start with https://")
	}
	return text
}
