package jsontree

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Text returns the characters of a string or a key. If it holds a backslash that
// starts no escape, ok is false and the text is as written.
func (v Value) Text() (text string, ok bool) {
	characters, ok := v.Bytes()
	return string(characters), ok
}

// Bytes is like Text, but makes no copy where it need not. The caller must not change them.
func (v Value) Bytes() (text []byte, ok bool) {
	raw := v.Raw()
	if len(raw) < 2 || raw[0] != '"' || raw[len(raw)-1] != '"' {
		return bytes.Trim(raw, wrongQuotes+`"`), true
	}
	inner := raw[1 : len(raw)-1]
	if bytes.IndexByte(inner, '\\') < 0 {
		return inner, true
	}
	unescaped, ok := v.tree.unescape(raw)
	return []byte(unescaped), ok
}

var escapes = regexp.MustCompile(`(\\u[[:xdigit:]]{4}|\\.)+`)

// unescape decodes the escapes alone, since encoding/json would replace the
// bytes between them that are not UTF-8.
func (t *tree) unescape(raw []byte) (text string, ok bool) {
	inner, ok := string(raw[1:len(raw)-1]), true
	text = escapes.ReplaceAllStringFunc(inner, func(run string) string {
		ok = ok && json.Unmarshal([]byte(`"`+run+`"`), &run) == nil
		var out []byte
		for _, r := range run {
			if t.bytewise && r <= 0xff {
				out = append(out, byte(r))
			} else {
				out = utf8.AppendRune(out, r)
			}
		}
		return string(out)
	})
	if !ok {
		return inner, false
	}
	return text, true
}

// PathText is like Text for a string that names a file. Every backslash that is
// not part of \uXXXX, \" or \/ becomes a slash, whether it was doubled or not.
func (v Value) PathText() string {
	raw := v.Raw()
	fixed := make([]byte, 0, len(raw))
	for i := 0; i < len(raw); i++ {
		switch {
		case raw[i] != '\\':
			fixed = append(fixed, raw[i])
		case raw[i+1] == '\\' || raw[i+1] == '/':
			fixed = append(fixed, '/')
			i++
		case raw[i+1] == '"' || isUnicodeEscape(raw[i:]):
			fixed = append(fixed, '\\')
		default:
			fixed = append(fixed, '/')
		}
	}
	text, _ := v.tree.unescape(fixed)
	return strings.ReplaceAll(text, `\`, "/")
}

func isUnicodeEscape(text []byte) bool {
	return len(text) >= 6 && text[1] == 'u' && len(bytes.Trim(text[2:6], "0123456789abcdefABCDEF")) == 0
}

// AppendString appends text as a JSON string that any reader takes. Whatever a
// terminal or an editor would act on, or would not show, is escaped, and so is a
// byte that is not UTF-8.
func AppendString(dst []byte, text string) []byte { return appendString(dst, text, false) }

// AppendSource is like [AppendString] for text that goes back into the file that
// it came from. Bytes that are not UTF-8 stay as they are.
func AppendSource(dst []byte, text string) []byte { return appendString(dst, text, true) }

func appendString(dst []byte, text string, keepBytes bool) []byte {
	dst = append(dst, '"')
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch stray := r == utf8.RuneError && size == 1; {
		case r == '"' || r == '\\':
			dst = append(dst, '\\', byte(r))
		case r == '\n':
			dst = append(dst, `\n`...)
		case stray && !keepBytes:
			dst = appendEscape(dst, rune(text[0]))
		case unicode.IsPrint(r), keepBytes && r >= 0x80 && r <= 0xff: // whose escape may be read as one byte
			dst = append(dst, text[:size]...)
		default:
			dst = appendEscape(dst, r)
		}
		text = text[size:]
	}
	return append(dst, '"')
}

func appendEscape(dst []byte, r rune) []byte {
	for _, unit := range utf16.AppendRune(nil, r) {
		dst = fmt.Appendf(dst, `\u%04x`, unit)
	}
	return dst
}
