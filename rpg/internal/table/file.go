package table

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"cthulhoid/orders/typed"
	"cthulhoid/rpg/internal/syntax"
)

// The limits on a table file.
const (
	MaxFileSize = 2 << 20
	// maxKeys is in one section, since the TOML decoder compares each key with all before it.
	maxKeys = 1000
)

// A File is what a table file held besides the table: unknown keys and comments.
type File struct {
	unknown Tree
	places  map[string]place
}

// A place is where a key or a heading stands in a file.
type place struct {
	line         int
	above, after string // comments
}

// Decode reads a table file.
func Decode(data []byte) (*Table, File, error) {
	if len(data) > MaxFileSize {
		return nil, File{}, fmt.Errorf("a table file holds at most %d MB", MaxFileSize>>20)
	}
	text := typed.Decode(data)
	t, file, err := decode([]byte(text))
	if spaced := strings.ReplaceAll(text, "\u00a0", " "); err != nil && spaced != text {
		return decode([]byte(spaced)) // text copied from a page or a mail may have no-break spaces
	}
	return t, file, err
}

func decode(data []byte) (*Table, File, error) {
	places, err := locate(data)
	if err != nil {
		return nil, File{}, err
	}
	tree := Tree{}
	if err := toml.Unmarshal(data, &tree); err != nil {
		cause := strings.TrimPrefix(err.Error(), "toml: ")
		if at, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := at.Position()
			return nil, File{}, fmt.Errorf("line %d is not valid TOML: %s", line, cause)
		}
		return nil, File{}, fmt.Errorf("not valid TOML: %s", cause)
	}
	t, err := FromTree(tree)
	if bad, ok := errors.AsType[badKey](err); ok {
		for path := bad.path; len(path) > 0; path = path[:len(path)-1] {
			if at, ok := places[pathKey(path)]; ok {
				return nil, File{}, fmt.Errorf("line %d: %w", at.line, err)
			}
		}
	}
	if err != nil {
		return nil, File{}, err
	}
	for _, s := range t.Sheets {
		s.useUsualNames()
	}
	return t, File{unknown: tree, places: places}, nil
}

// Encode writes a table, with the file's unknown keys and comments back in place.
func (f File) Encode(t *Table) ([]byte, error) {
	tree := t.Tree()
	restore(tree, f.unknown)
	data, err := toml.Marshal(tree)
	if err != nil {
		return nil, fmt.Errorf("write the table: %w", err)
	}
	data, err = f.comment(data)
	if len(data) > MaxFileSize {
		return nil, fmt.Errorf("the table would pass the limit of %d MB; remove some sheets, notes or lists", MaxFileSize>>20)
	}
	return data, err
}

// restore puts unknown keys back, unless the sheet, fight or chase that held them has gone.
func restore(tree, unknown Tree) {
	for key, value := range unknown {
		switch value := value.(type) {
		case remainder:
			if into, ok := tree[key].(Tree); ok {
				restore(into, Tree(value))
			}
		case remainders:
			items, _ := tree[key].([]any)
			for _, item := range items {
				restore(item.(Tree), value[identity(item.(Tree))])
			}
		default:
			if _, taken := tree[key]; !taken {
				tree[key] = value
			}
		}
	}
}

func (f File) comment(data []byte) ([]byte, error) {
	if !slices.ContainsFunc(slices.Collect(maps.Values(f.places)), func(p place) bool { return p.above+p.after != "" }) {
		return data, nil
	}
	places, err := locate(data)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(string(data), "\n")
	for path, now := range places {
		if was := f.places[path]; now.line > 0 {
			lines[now.line-1] = was.above + lines[now.line-1] + was.after
		}
	}
	return []byte(f.places[opening].above + strings.Join(lines, "\n") + f.places[closing].above), nil
}

// The places of the comments that open and close a file.
const opening, closing = "^", "$"

func pathKey(path []string) string {
	var key strings.Builder
	for _, part := range path {
		key.WriteString(syntax.Fold(part) + ".")
	}
	return key.String()
}

// locate finds each key and heading. It stops quietly at bad syntax, which the decoder words better.
func locate(data []byte) (map[string]place, error) {
	places, counts := map[string]place{}, map[string]int{}
	parser := unstable.Parser{KeepComments: true}
	parser.Reset(data)
	var section []string
	var above strings.Builder
	line, offset := 1, 0
	for parser.NextExpression() {
		e := parser.Expression()
		if e.Kind == unstable.Comment {
			above.WriteString(string(e.Data) + "\n")
			continue
		}
		if e.Kind != unstable.KeyValue {
			section = nil
		}
		path := slices.Clip(section)
		for key := e.Key(); key.Next(); {
			start := int(key.Node().Raw.Offset)
			line, offset = line+bytes.Count(data[offset:start], []byte("\n")), start
			path = append(path, string(key.Node().Data))
		}
		parent := pathKey(path[:len(path)-1])
		counts[parent]++
		if counts[parent] > maxKeys || len(path) > 20 {
			return nil, fmt.Errorf("line %d: a section holds at most %d keys, 20 levels deep", line, maxKeys)
		}
		if e.Kind == unstable.ArrayTable {
			counts[pathKey(path)+"[]"]++
			path = append(path, fmt.Sprint(counts[pathKey(path)+"[]"]))
		}
		if e.Kind != unstable.KeyValue {
			section = path
		}
		if len(places) == 0 {
			places[opening] = place{above: above.String()}
			above.Reset()
		}
		at := place{line: line, above: above.String()}
		if next := e.Next(); next != nil && next.Kind == unstable.Comment {
			at.after = " " + string(next.Data)
		}
		places[pathKey(path)] = at
		above.Reset()
	}
	places[closing] = place{above: above.String()}
	return places, nil
}
