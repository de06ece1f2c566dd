package jsontree

import (
	"bytes"
	"fmt"
	"unicode/utf8"
)

// Limits on a text.
const (
	MaxSize   = 256 << 20 // bytes
	MaxValues = 48_000_000
	MaxDepth  = 256

	maxProblems = 1000
)

// Problem is a fault in a text's syntax.
type Problem struct {
	Offset  int
	Message string
}

type parser struct {
	tree
	at       int
	problems []Problem
	stopped  bool
}

// Parse reads UTF-8 text. If ok is false, the last problem ended the reading and
// root is of no use. Otherwise root is whole, with each value that has a problem
// marked [Damaged].
func Parse(text []byte) (root Value, problems []Problem, ok bool) {
	p := &parser{tree: tree{text: text}}
	if len(text) > MaxSize {
		p.stop(0, "the file is larger than the limit of %d MiB; move its meshes into .glb files", MaxSize>>20)
		return Value{}, p.problems, false
	}
	// Every value but the root follows one of these bytes.
	most := 1
	for _, mark := range []byte(",:[{") {
		most += bytes.Count(text, []byte{mark})
	}
	if most > MaxValues {
		p.stop(0, "the file has more values than the limit of %d; move its meshes into .glb files", MaxValues)
		return Value{}, p.problems, false
	}
	p.items = make([]item, 0, most)
	if p.skipSpace(); p.at == len(text) && !p.stopped {
		p.stop(0, "the file is empty; the smallest scene is {}")
	}
	p.value(0)
	if p.skipSpace(); p.at < len(text) {
		p.stop(p.at, "%s follows the end of the scene; look for a closing bracket too many above", p.quoteNext())
	}
	return Value{tree: &p.tree}, p.problems, !p.stopped
}

func (p *parser) report(offset int, format string, arguments ...any) {
	if !p.stopped {
		p.problems = append(p.problems, Problem{offset, fmt.Sprintf(format, arguments...)})
		p.stopped = len(p.problems) >= maxProblems
	}
}

func (p *parser) stop(offset int, format string, arguments ...any) {
	p.report(offset, format, arguments...)
	p.stopped = true
}

func (p *parser) cutOff(what string) {
	p.stop(len(p.text), "the file is cut off: it ends %s", what)
}

func (p *parser) quoteNext() string {
	r, _ := utf8.DecodeRune(p.text[p.at:])
	return fmt.Sprintf("%q", r)
}

// peek returns the next byte that is not space or comment, or 0 at the end.
func (p *parser) peek() byte {
	if p.at < len(p.text) && p.text[p.at] > '/' && p.text[p.at] < utf8.RuneSelf {
		return p.text[p.at]
	}
	if p.skipSpace(); p.at == len(p.text) {
		return 0
	}
	return p.text[p.at]
}

func (p *parser) add(kind Kind, start int) {
	p.items = append(p.items, item{uint32(start), uint32(p.at), uint32(kind)<<kindShift | uint32(len(p.items)+1)})
}

func (p *parser) value(depth int) {
	switch c := p.peek(); {
	case p.stopped:
	case p.at == len(p.text):
		p.cutOff("where a value should be")
	case c == '{':
		p.container(Object, '}', depth)
	case c == '[':
		p.container(Array, ']', depth)
	case c == '"':
		p.quoted()
	case c == ',' || c == '}' || c == ']':
		p.report(p.at, "a value is missing before %s", p.quoteNext())
		p.add(Damaged, p.at)
	default:
		p.bare()
	}
}

func (p *parser) container(kind Kind, closer byte, depth int) {
	if depth >= MaxDepth {
		p.stop(p.at, "brackets are nested deeper than the limit of %d", MaxDepth)
		return
	}
	id := len(p.items)
	p.add(kind, p.at)
	for p.at++; !p.stopped && !p.closes(id, closer); {
		if kind == Object {
			p.key()
		}
		p.value(depth + 1)
		p.separator(kind)
	}
	p.items[id].end = uint32(p.at)
	p.items[id].link = uint32(kind)<<kindShift | uint32(len(p.items))
}

// closes takes the bracket that ends the container id, if it comes next.
func (p *parser) closes(id int, closer byte) bool {
	switch c := p.peek(); {
	case c == closer:
		p.at++
	case p.at == len(p.text):
		p.cutOff(fmt.Sprintf("without the %q for the bracket on line %d", closer, p.lineOf(id)))
	case c == '}' || c == ']':
		p.stop(p.at, "found %q, but the bracket on line %d needs %q first", c, p.lineOf(id), closer)
	default:
		return false
	}
	return true
}

func (p *parser) lineOf(id int) int {
	var lines Lines
	line, _ := lines.Find(p.text, int(p.items[id].start))
	return line
}

func (p *parser) key() {
	start := p.at
	if p.peek() == '"' {
		p.quoted()
	} else if p.skipWord(); p.at > start && p.peekPast(':') {
		p.add(String, start)
		name, _ := Value{&p.tree, uint32(len(p.items) - 1)}.Text()
		p.report(start, "a key needs straight double quotes: write %.40q", name)
	} else {
		p.at = start
		p.stop(start, "found %s where a key in double quotes should be; is a bracket missing?", p.quoteNext())
	}
	switch {
	case p.peek() == ':':
		p.at++
	case p.at == len(p.text):
		p.cutOff("after a key")
	default:
		p.stop(p.at, "found %s where ':' should follow the key; is a quote or a bracket missing?", p.quoteNext())
	}
}

// peekPast reports whether c comes next, and stays where it is.
func (p *parser) peekPast(c byte) bool {
	at := p.at
	found := p.peek() == c
	p.at = at
	return found
}

func (p *parser) separator(in Kind) {
	end := p.at
	switch c := p.peek(); {
	case p.stopped || c == '}' || c == ']' || p.at == len(p.text):
	case c == ':':
		p.stop(p.at, "found ':' after a value; is a ']', a '{' or a quote missing above?")
	case c == ';':
		p.report(p.at, "write ',' in place of ';'")
		p.at++
	case c != ',':
		p.report(end, "a comma is missing here")
	case in == Object && p.at == end && p.atDecimalComma():
		last := &p.items[len(p.items)-1]
		whole := p.text[last.start:p.at]
		p.at++
		p.skipWord()
		p.report(end, "a number takes a decimal point, not a comma: write %.20s.%.20s", whole, p.text[end+1:p.at])
		last.end, last.link = uint32(p.at), last.next()
		p.separator(in)
	default:
		for p.at++; p.peek() == ',' && !p.stopped; p.at++ {
			p.report(p.at, "a comma too many")
		}
	}
}

func (p *parser) atDecimalComma() bool {
	last := p.items[len(p.items)-1]
	return last.kind() == Number && int(last.end) == p.at && p.at+1 < len(p.text) && isDigit(p.text[p.at+1])
}
