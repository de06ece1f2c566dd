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
	number   struct{ start, end int } // the last one
	problems []Problem
	stopped  bool
}

// Parse reads a text. Bytes that are not UTF-8 pass through. If ok is false, the last problem ended the reading and
// root is of no use. Otherwise root is whole, with each value that has a problem
// marked [Damaged].
func Parse(text []byte) (root Value, problems []Problem, ok bool) {
	p := &parser{tree: tree{text: text, bytewise: !utf8.Valid(text)}}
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
	p.marks = make([]marks, len(text)/64+1)
	if p.skipSpace(); p.at == len(text) && !p.stopped {
		p.stop(0, "the file is empty; the smallest scene is {}")
	}
	p.root = p.at
	p.value(p.peek(), 0)
	root = Value{&p.tree, p.root, p.at}
	if p.skipSpace(); p.at < len(text) {
		p.stop(p.at, "%s follows the end of the scene; look for a closing bracket too many above", p.quoteNext())
	}
	return root, p.problems, !p.stopped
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
	if p.at < len(p.text) && startsToken[p.text[p.at]] {
		return p.text[p.at]
	}
	return p.peekPastSpace()
}

// add marks the value that has just been passed.
func (p *parser) add(start int) {
	p.markFirst(start)
	p.markLast(p.at - 1)
}

func (p *parser) noteMisspelt(mark int, m misspelling) {
	if p.misspelt == nil {
		p.misspelt = map[int]misspelling{}
	}
	p.misspelt[mark] = m
}

// missing stands in for a value that is not there. Its marks go on a byte that
// has no others: the comma after it, or else the colon or the space before it.
func (p *parser) missing() {
	p.report(p.at, "a value is missing before %s", p.quoteNext())
	mark := p.at
	if p.text[mark] != ',' && mark > p.root {
		mark--
	}
	p.markFirst(mark)
	p.markLast(mark)
	p.noteMisspelt(mark, misspelling{Damaged, p.at, p.at})
}

// value reads the value that starts with c.
func (p *parser) value(c byte, depth int) {
	switch {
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
		p.missing()
	default:
		p.bare()
	}
}

func (p *parser) container(kind Kind, closer byte, depth int) {
	if depth >= MaxDepth {
		p.stop(p.at, "brackets are nested deeper than the limit of %d", MaxDepth)
		return
	}
	start, slot, items := p.at, len(p.long), uint32(0)
	p.long = append(p.long, extent{})
	p.at++
	for c := p.peek(); !p.stopped && !p.closes(c, start, closer); items++ {
		if kind == Object {
			p.key(c)
			c = p.peek()
		}
		p.value(c, depth+1)
		c = p.separator(kind)
	}
	p.add(start)
	if p.at-start > longSpan {
		p.long[slot] = extent{uint32(start), uint32(p.at), items}
	} else {
		p.long = p.long[:slot]
	}
}

// closes takes the bracket that ends the container at start, if c, which comes next, is that.
func (p *parser) closes(c byte, start int, closer byte) bool {
	switch {
	case c == closer:
		p.at++
	case p.at == len(p.text):
		p.cutOff(fmt.Sprintf("without the %q for the bracket on line %d", closer, p.lineOf(start)))
	case c == '}' || c == ']':
		p.stop(p.at, "found %q, but the bracket on line %d needs %q first", c, p.lineOf(start), closer)
	default:
		return false
	}
	return true
}

func (p *parser) lineOf(offset int) int {
	var lines Lines
	line, _ := lines.Find(p.text, offset)
	return line
}

// key reads the key that starts with c, and its colon.
func (p *parser) key(c byte) {
	start := p.at
	if c == '"' {
		p.quoted()
	} else if p.skipWord(); p.at > start && p.peekPast(':') {
		p.add(start)
		p.noteMisspelt(start, misspelling{String, start, p.at})
		name, _ := Value{&p.tree, start, p.at}.Text()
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

// separator passes what follows a value, and returns the next byte as peek does.
func (p *parser) separator(in Kind) byte {
	end := p.at
	switch c := p.peek(); {
	case p.stopped || c == '}' || c == ']' || p.at == len(p.text):
		return c
	case c == ':':
		p.stop(p.at, "found ':' after a value; is a ']', a '{' or a quote missing above?")
	case c == ';':
		p.report(p.at, "write ',' in place of ';'")
		p.at++
	case c != ',':
		p.report(end, "a comma is missing here")
	case in == Object && p.at == end && p.atDecimalComma():
		start := p.number.start
		p.at++
		p.skipWord()
		p.report(end, "a number takes a decimal point, not a comma: write %.20s.%.20s", p.text[start:end], p.text[end+1:p.at])
		p.noteMisspelt(start, misspelling{Damaged, start, p.at})
		return p.separator(in)
	default:
		for p.at++; ; p.at++ {
			if c = p.peek(); c != ',' || p.stopped {
				return c
			}
			p.report(p.at, "a comma too many")
		}
	}
	return p.peek()
}

func (p *parser) atDecimalComma() bool {
	return p.number.end == p.at && p.at+1 < len(p.text) && isDigit(p.text[p.at+1])
}
