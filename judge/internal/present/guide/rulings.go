package guide

import (
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"cthulhoid/docs"
	"cthulhoid/judge/internal/present/doc"
)

// allRulings is the manual's page of rules, so that the mail and the manual cannot differ.
var allRulings = sync.OnceValue(func() (d doc.Document) {
	source := []byte(docs.Rules())
	for node := goldmark.DefaultParser().Parse(text.NewReader(source)).FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Heading:
			d.Add(doc.Heading(words(node, source)))
		case *ast.List:
			d.Add(items(node, source))
		case *ast.FencedCodeBlock:
			d.Add(doc.Copyable(strings.Split(strings.TrimSpace(string(node.Lines().Value(source))), "\n")))
		default:
			d.Add(doc.Paragraph(words(node, source)))
		}
	}
	return d
})

// items flattens a list, and whatever is nested in it.
func items(list ast.Node, source []byte) (all doc.List) {
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		for part := item.FirstChild(); part != nil; part = part.NextSibling() {
			if part.Kind() == ast.KindList {
				all = append(all, items(part, source)...)
				continue
			}
			var it doc.Item
			if lead := part.FirstChild(); lead.Kind() == ast.KindEmphasis {
				it.Term = words(lead, source)
				part.RemoveChild(part, lead)
			}
			it.Says = words(part, source)
			all = append(all, it)
		}
	}
	return all
}

// words is the text of a node, without its markup.
func words(node ast.Node, source []byte) string {
	var out strings.Builder
	_ = ast.Walk(node, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // it fails only if this does
		if piece, ok := n.(*ast.Text); ok && entering {
			out.Write(piece.Value(source))
			if piece.SoftLineBreak() {
				out.WriteByte(' ')
			}
		}
		return ast.WalkContinue, nil
	})
	return strings.TrimSpace(out.String())
}

// rulingsOf gives the section that holds a ruling such as "R7" or "R7.2", or nil.
func rulingsOf(number string) doc.Document {
	section, _, _ := strings.Cut(number, ".")
	all := allRulings()
	start := slices.IndexFunc(all, func(b doc.Block) bool {
		heading, ok := b.(doc.Heading)
		return ok && strings.HasPrefix(string(heading), section+" ")
	})
	if start < 0 || !strings.HasPrefix(section, "R") {
		return nil
	}
	for end := start + 1; end < len(all); end++ {
		if _, next := all[end].(doc.Heading); next {
			return slices.Clone(all[start:end])
		}
	}
	return slices.Clone(all[start:])
}

// rulingsHeaded gives the rulings whose bold lead starts so.
func rulingsHeaded(prefix string) (found doc.List) {
	for _, block := range allRulings() {
		list, _ := block.(doc.List)
		for _, item := range list {
			if strings.HasPrefix(item.Term, prefix) {
				found = append(found, doc.Item{Says: item.Says})
			}
		}
	}
	return found
}
