package jsontree

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const wrongQuotes = "'‘’“”„"

// startsToken holds the common bytes that cannot start a space or a comment.
var startsToken = [256]bool{
	'"': true, ',': true, ':': true, '[': true, ']': true, '{': true, '}': true, '-': true, 't': true, 'f': true, 'n': true,
	'0': true, '1': true, '2': true, '3': true, '4': true, '5': true, '6': true, '7': true, '8': true, '9': true,
}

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
	case c == 0xa0: // a no-break space, in a text that is not UTF-8
		return 1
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

func (p *parser) peekPastSpace() byte {
	at := p.at
	for at < len(p.text) && (p.text[at] == ' ' || p.text[at] == '\n' || p.text[at] == '\t' || p.text[at] == '\r') {
		at++
	}
	if p.at = at; at < len(p.text) && !startsToken[p.text[at]] {
		p.skipSpace()
	}
	if p.at == len(p.text) {
		return 0
	}
	return p.text[p.at]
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
	start, at := p.at, p.at+1
	for at < len(p.text) && p.text[at] > '"' && p.text[at] != '\\' {
		at++
	}
	for p.at = at; p.at < len(p.text); p.at++ {
		switch c := p.text[p.at]; {
		case c == '"':
			p.at++
			p.add(start)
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
	end := numberEnd(p.text, start)
	if end > start && end < len(p.text) && (p.text[end] == ',' || p.text[end] == ']') {
		p.at = end // as most numbers end
	} else {
		p.skipWord()
	}
	switch word := p.text[start:p.at]; {
	case end > start && end == p.at:
		p.number.start, p.number.end = start, end
	case bytes.EqualFold(word, []byte("true")) || bytes.EqualFold(word, []byte("false")) || bytes.EqualFold(word, []byte("null")):
	default:
		p.refuseWord(start)
	}
	if !p.stopped {
		p.add(start)
	}
}

// refuseWord reports the word that has just been passed.
func (p *parser) refuseWord(start int) {
	switch word := p.text[start:p.at]; {
	case len(word) == 0:
		p.stop(start, "found %s where a value should be", p.quoteNext())
	case start == p.root:
		p.stop(start, "this is not a scene: a scene is JSON text that starts with '{'")
	case p.at == len(p.text):
		p.cutOff("inside a value")
	case bytes.ContainsAny(word[:1], "+-.0123456789") || bytes.HasPrefix(word, []byte("−")) || slices.Contains([]string{"NaN", "Infinity"}, string(word)):
		p.report(start, "%.40q is not a number; write one as in 12, -0.5 or 1e3, with no unit", word)
	default:
		p.report(start, "%.40q is not a value; text needs straight double quotes", word)
	}
	p.noteMisspelt(start, misspelling{Damaged, start, p.at})
}

// numberEnd returns where the number at start ends, as JSON spells one, or start if there is none.
func numberEnd(text []byte, start int) int {
	at := start
	if text[at] == '-' {
		at++
	}
	end := digitsEnd(text, at)
	if end == at || text[at] == '0' && end > at+1 {
		return start
	}
	if end < len(text) && text[end] == '.' {
		at = end + 1
		if end = digitsEnd(text, at); end == at {
			return start
		}
	}
	if end < len(text) && text[end]|0x20 == 'e' {
		if at = end + 1; at < len(text) && (text[at] == '+' || text[at] == '-') {
			at++
		}
		if end = digitsEnd(text, at); end == at {
			return start
		}
	}
	return end
}

func digitsEnd(text []byte, at int) int {
	for at < len(text) && isDigit(text[at]) {
		at++
	}
	return at
}
