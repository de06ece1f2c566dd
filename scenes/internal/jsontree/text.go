package jsontree

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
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
	unescaped, ok := unescape(raw)
	return []byte(unescaped), ok
}

func unescape(raw []byte) (text string, ok bool) {
	if json.Unmarshal(bytes.ReplaceAll(raw, []byte("\t"), []byte(`\t`)), &text) != nil {
		return string(raw[1 : len(raw)-1]), false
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
	text, _ := unescape(fixed)
	return strings.ReplaceAll(text, `\`, "/")
}

func isUnicodeEscape(text []byte) bool {
	return len(text) >= 6 && text[1] == 'u' && len(bytes.Trim(text[2:6], "0123456789abcdefABCDEF")) == 0
}

// AppendString appends text as a JSON string. Whatever a terminal or an editor
// would act on, or would not show, is escaped.
func AppendString(dst []byte, text string) []byte {
	dst = append(dst, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			dst = append(dst, '\\', byte(r))
		case r == '\n':
			dst = append(dst, `\n`...)
		case unicode.IsPrint(r):
			dst = append(dst, string(r)...)
		default:
			dst = appendEscape(dst, r)
		}
	}
	return append(dst, '"')
}

func appendEscape(dst []byte, r rune) []byte {
	for _, unit := range utf16.AppendRune(nil, r) {
		dst = fmt.Appendf(dst, `\u%04x`, unit)
	}
	return dst
}
