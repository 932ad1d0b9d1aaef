package lessons

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extended "github.com/yuin/goldmark/extension/ast"
	markdown "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"tokcast/internal/base/text"
)

// Kind is a sort of block.
type Kind int

// An Aside is small print: a source, or a limit.
const (
	Paragraph Kind = iota
	Bullet
	Aside
)

// Block is a paragraph of styled text.
type Block struct {
	Kind  Kind
	Spans []Span
}

// Span is text in one style.
type Span struct {
	Text string
	// Piece marks a token, drawn as a tile.
	Strong, Piece bool
	// Term is the entry of the glossary that explains it, if any.
	Term string
}

// String is the text without its styles.
func (b Block) String() string {
	var all strings.Builder
	for _, span := range b.Spans {
		all.WriteString(span.Text)
	}
	return all.String()
}

// escape keeps text from being read as Markdown.
func escape(plain string) string {
	var escaped strings.Builder
	for _, r := range strings.TrimSpace(text.Printable(plain)) {
		if r <= unicode.MaxASCII && util.IsPunct(byte(r)) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

// document is a text cut at its headings. The first section comes before any.
type document struct {
	source   []byte
	sections [][]Block
	answers  []Answer
}

func parse(source []byte) document {
	d := document{source: source, sections: make([][]Block, 1)}
	root := goldmark.New(goldmark.WithExtensions(extension.TaskList)).Parser().Parse(markdown.NewReader(source))
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() == ast.KindHeading {
			d.sections = append(d.sections, nil)
		} else {
			last := &d.sections[len(d.sections)-1]
			*last = append(*last, d.blocks(node, Paragraph)...)
		}
	}
	return d
}

func (d *document) blocks(node ast.Node, kind Kind) (blocks []Block) {
	switch node.Kind() {
	case ast.KindParagraph, ast.KindTextBlock:
		return []Block{{kind, d.spans(node, Span{})}}
	case ast.KindBlockquote:
		kind = Aside
	case ast.KindListItem:
		if box, ok := node.FirstChild().FirstChild().(*extended.TaskCheckBox); ok {
			reply := Block{Spans: d.spans(node.FirstChild(), Span{})}
			d.answers = append(d.answers, Answer{reply.String(), box.IsChecked, d.blocks(node.LastChild().FirstChild(), Paragraph)})
			return nil
		}
		kind = Bullet
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		blocks = append(blocks, d.blocks(child, kind)...)
	}
	return blocks
}

func (d *document) spans(node ast.Node, style Span) (spans []Span) {
	switch n := node.(type) {
	case *ast.Text:
		if style.Text = string(util.UnescapePunctuations(n.Value(d.source))); n.SoftLineBreak() {
			style.Text += " "
		}
		return []Span{style}
	case *ast.Emphasis:
		style.Strong = true
	case *ast.CodeSpan:
		style.Piece = true
	case *ast.Link:
		style.Term = cmp.Or(string(n.Destination), Block{Spans: d.inner(n, style)}.String())
	}
	return d.inner(node, style)
}

// inner joins neighbours of one style, which the parser may have cut anywhere.
func (d *document) inner(node ast.Node, style Span) (spans []Span) {
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		for _, span := range d.spans(child, style) {
			if n := len(spans) - 1; n >= 0 && spans[n] == (Span{spans[n].Text, span.Strong, span.Piece, span.Term}) {
				spans[n].Text += span.Text
			} else {
				spans = append(spans, span)
			}
		}
	}
	return spans
}
