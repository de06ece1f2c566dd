package jsontree

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// spaceAt returns the length of the space or comment that starts text. It is -1
// for a comment that never ends.
func spaceAt(text []byte) int {
	switch c := text[0]; {
	case c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f' || c == 0x1a: // DOS ends a file with 0x1a
		return 1
	case c == '/' && bytes.HasPrefix(text, []byte("//")):
		return lineLength(text)
	case c == '/' && bytes.HasPrefix(text, []byte("/*")):
		if length := bytes.Index(text[2:], []byte("*/")); length >= 0 {
			return length + 4
		}
		return -1
	case c >= utf8.RuneSelf:
		// Text pasted from a web page brings no-break and zero-width spaces.
		if r, size := utf8.DecodeRune(text); unicode.IsSpace(r) || r == 0xfeff || r == 0x200b {
			return size
		}
	}
	return 0
}

func lineLength(text []byte) int {
	if length := bytes.IndexAny(text, "\r\n"); length >= 0 {
		return length
	}
	return len(text)
}

func (p *parser) skipSpace() {
	for p.at < len(p.text) {
		switch length := spaceAt(p.text[p.at:]); {
		case length > 0:
			p.at += length
		case length < 0:
			p.stop(p.at, "the file is cut off: this comment has no closing */")
			p.at = len(p.text)
		case p.text[p.at] == '#':
			p.report(p.at, "a comment starts with //, and a colour needs double quotes")
			p.at += lineLength(p.text[p.at:])
		default:
			return
		}
	}
}

func (p *parser) quoted() {
	start := p.at
	for p.at++; p.at < len(p.text); p.at++ {
		switch c := p.text[p.at]; {
		case c == '"':
			p.at++
			p.add(String, start)
			return
		case c == '\\' && p.at+1 < len(p.text) && p.text[p.at+1] >= ' ':
			p.at++
		case c == '\n' || c == '\r':
			p.stop(start, `this text has no closing quote on its line; write a line break as \n`)
			return
		case c < ' ' && c != '\t':
			p.stop(p.at, `a control character in text has to be written as \u%04x`, c)
			return
		}
	}
	p.cutOff("inside a quoted text")
}

// skipWord passes a number, a bare word, or text in quotes of the wrong kind.
func (p *parser) skipWord() {
	const wrongQuotes = "'‘’“”„"
	if r, size := utf8.DecodeRune(p.text[p.at:]); !unicode.IsDigit(r) && r != '-' && strings.ContainsRune(wrongQuotes, r) {
		rest := p.text[p.at+size:]
		if end := bytes.IndexAny(rest, wrongQuotes+"\"\r\n"); end >= 0 {
			_, closer := utf8.DecodeRune(rest[end:])
			p.at += size + end + closer
			return
		}
	}
	for ; p.at < len(p.text); p.at++ {
		switch c := p.text[p.at]; {
		case isDigit(c):
		case c == ',' || c == ']' || c == '}' || c == ':' || c == ';' || c == '[' || c == '{' || c == '"' || spaceAt(p.text[p.at:]) != 0:
			return
		}
	}
}

// bare reads a value that has no double quotes.
func (p *parser) bare() {
	start := p.at
	p.skipWord()
	kind := Damaged
	switch word := p.text[start:p.at]; {
	case isNumber(word):
		kind = Number
	case bytes.EqualFold(word, []byte("true")) || bytes.EqualFold(word, []byte("false")):
		kind = Bool
	case bytes.EqualFold(word, []byte("null")):
		kind = Null
	case len(word) == 0:
		p.stop(start, "found %s where a value should be", p.quoteNext())
	case len(p.items) == 0:
		p.stop(start, "this is not a scene: a scene is JSON text that starts with '{'")
	case p.at == len(p.text):
		p.cutOff("inside a value")
	case bytes.ContainsAny(word[:1], "+-.0123456789") || bytes.HasPrefix(word, []byte("−")) || slices.Contains([]string{"NaN", "Infinity"}, string(word)):
		p.report(start, "%.40q is not a number; write one as in 12, -0.5 or 1e3, with no unit", word)
	default:
		p.report(start, "%.40q is not a value; text needs straight double quotes", word)
	}
	p.add(kind, start)
}

// isNumber reports whether word is a number as JSON spells it.
func isNumber(word []byte) bool {
	digits := func() int {
		count := 0
		for count < len(word) && isDigit(word[count]) {
			count++
		}
		word = word[count:]
		return count
	}
	take := func(a, b byte) bool {
		found := len(word) > 0 && (word[0] == a || word[0] == b)
		if found {
			word = word[1:]
		}
		return found
	}
	take('-', '-')
	if !take('0', '0') && digits() == 0 || take('.', '.') && digits() == 0 {
		return false
	}
	if take('e', 'E') {
		if take('+', '-'); digits() == 0 {
			return false
		}
	}
	return len(word) == 0
}
