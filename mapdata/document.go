package mapdata

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// value is one item of a TOML document. Unmarshalling would lose what a map
// needs: the order of its provinces and coasts, and the line of every name.
type value struct {
	kind   unstable.Kind // Table for inline tables too, and Array for arrays of tables
	key    string
	line   int
	text   string
	items  []*value          // of an array or a table, in file order
	headed bool              // a table that has had its [heading] or its braces
	listed bool              // an item of a list, whose key is the list's
	byKey  map[string]*value // of a table, in lower case
}

// get returns a table's item, whatever the case of its key, or nil.
func (v *value) get(key string) *value {
	if v == nil {
		return nil
	}
	return v.byKey[strings.ToLower(key)]
}

// title is what a fault calls v.
func (v *value) title() string {
	if v.listed {
		return "an item of " + shown(v.key)
	}
	return shown(v.key)
}

// put adds an item to a table.
func (v *value) put(item *value) {
	if v.byKey == nil {
		v.byKey = map[string]*value{}
	}
	v.items, v.byKey[strings.ToLower(item.key)] = append(v.items, item), item
}

// document builds values from the parser's expressions.
type document struct {
	*faults
	lineStarts []int
	values     int
	halted     bool // past a limit: nothing more is read
}

// mend rewrites what TOML refuses, and people and word processors write: True
// and FALSE, curly quotes, and no-break spaces.
func mend(text string) string {
	text = strings.NewReplacer("“", `"`, "”", `"`, "\u00a0", " ").Replace(text)
	return regexp.MustCompile(`(?im)=[ \t]*(true|false)[ \t]*(#|,|}|$)`).ReplaceAllStringFunc(text, strings.ToLower)
}

// parse returns the file's top table, or nil if it is not TOML or is past a limit.
func parse(text string, f *faults) *value {
	root, ok := parseStrictly([]byte(text), f)
	if !ok {
		if mended := mend(text); mended != text {
			f.list, f.more = nil, 0
			root, _ = parseStrictly([]byte(mended), f)
		}
	}
	return root
}

func parseStrictly(data []byte, f *faults) (root *value, isTOML bool) {
	d := document{faults: f, lineStarts: []int{0}}
	for i, c := range data {
		if c == '\n' {
			d.lineStarts = append(d.lineStarts, i+1)
		}
	}
	var parser unstable.Parser
	parser.Reset(data)
	root = &value{kind: unstable.Table}
	for table := root; !d.halted && parser.NextExpression(); {
		if expression := parser.Expression(); expression.Kind == unstable.KeyValue {
			d.assign(table, expression, 0)
		} else {
			table = d.open(root, expression)
		}
	}
	if err := parser.Error(); err != nil {
		d.syntaxFault(data, err)
		return nil, false
	}
	if d.halted {
		return nil, true
	}
	return root, true
}

func (d *document) syntaxFault(data []byte, err error) {
	line := len(d.lineStarts)
	if cause, ok := errors.AsType[*unstable.ParserError](err); ok && cause.Highlight != nil {
		// The highlight is a part of data, so their capacities give its offset.
		line = d.lineAt(min(max(cap(data)-cap(cause.Highlight), 0), len(data)))
	}
	text, _, _ := bytes.Cut(data[d.lineStarts[line-1]:], []byte("\n"))
	reason := defused(err.Error())
	if bareWord := regexp.MustCompile(`^[^"']*=[\s\[]*\pL`); bareWord.Match(text) {
		reason = "a value is text in quotes, a number, true or false"
	}
	if len(bytes.TrimSpace(text)) == 0 {
		d.add(line, "this is not valid TOML (%s)", reason)
		return
	}
	d.add(line, "this is not valid TOML (%s): %s", reason, shown(string(text)))
}

func (d *document) lineAt(offset int) int {
	line, _ := slices.BinarySearch(d.lineStarts, offset+1)
	return line
}

func (d *document) halt(line int, format string, args ...any) {
	if !d.halted {
		d.add(line, format, args...)
	}
	d.halted = true
}

// descend follows a dotted key from table, making what is missing. The last
// value has no kind if it is new.
func (d *document) descend(table *value, keys unstable.Iterator) (v *value, line int) {
	v = table
	for depth := 0; keys.Next() && !d.halted; depth++ {
		key := strings.TrimSpace(string(keys.Node().Data))
		line = d.lineAt(int(keys.Node().Raw.Offset))
		if v.kind == unstable.Array && len(v.items) > 0 {
			v = v.items[len(v.items)-1]
		}
		if v.kind != unstable.Invalid && v.kind != unstable.Table {
			d.add(line, "%s is not a table, so it cannot hold %s", shown(v.key), shown(key))
			v = &value{}
		}
		v.kind = unstable.Table
		item := v.get(key)
		if item == nil {
			item = &value{key: key, line: line}
			v.put(item)
			d.count(line, depth)
		}
		if len(v.items) > maxProvinces {
			d.halt(line, "too many entries: a map has at most %d provinces", maxProvinces)
		}
		v = item
	}
	return v, line
}

func (d *document) count(line, depth int) {
	d.values++
	if d.values > maxValues {
		d.halt(line, "too many values: a map file holds at most %d", maxValues)
	}
	if depth > maxDepth {
		d.halt(line, "lists and tables are nested more than %d deep", maxDepth)
	}
}

// open returns the table that a [heading] or [[heading]] starts.
func (d *document) open(root *value, heading *unstable.Node) *value {
	v, line := d.descend(root, heading.Key())
	table := &value{kind: unstable.Table, key: v.key, line: line, headed: true}
	switch isArray := heading.Kind == unstable.ArrayTable; {
	case isArray && (v.kind == unstable.Invalid || v.kind == unstable.Array):
		v.kind, v.items = unstable.Array, append(v.items, table)
		d.count(line, 0)
	case !isArray && (v.kind == unstable.Invalid || v.kind == unstable.Table && !v.headed):
		v.kind, v.headed = unstable.Table, true
		return v
	default:
		d.twice(v, line)
	}
	return table
}

func (d *document) twice(v *value, line int) {
	if !d.halted {
		d.add(line, "%s is defined twice: see %s", shown(v.key), d.where(v.line))
	}
}

func (d *document) assign(table *value, pair *unstable.Node, depth int) {
	v, line := d.descend(table, pair.Key())
	if v.kind != unstable.Invalid {
		d.twice(v, line)
		return
	}
	d.fill(v, pair.Value(), depth)
}

func (d *document) fill(v *value, node *unstable.Node, depth int) {
	v.kind = node.Kind
	switch node.Kind {
	case unstable.InlineTable:
		v.kind, v.headed = unstable.Table, true
		d.count(v.line, depth)
		for pairs := node.Children(); pairs.Next() && !d.halted; {
			d.assign(v, pairs.Node(), depth+1)
		}
	case unstable.Array:
		for nodes := node.Children(); nodes.Next() && !d.halted; {
			item := &value{key: v.key, line: v.line, listed: true}
			if raw := nodes.Node().Raw; raw.Length > 0 {
				item.line = d.lineAt(int(raw.Offset))
			}
			v.items = append(v.items, item)
			d.count(item.line, depth)
			d.fill(item, nodes.Node(), depth+1)
		}
	default:
		v.text = string(node.Data)
	}
}
