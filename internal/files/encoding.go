package files

import (
	"bytes"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Encoding is how a file's characters were stored.
type Encoding struct {
	mark    string
	wide    encoding.Encoding // nil unless UTF-16 or UTF-32
	western bool
}

// Guessed reports that the file was not Unicode and was taken for Windows-1252.
func (e Encoding) Guessed() bool { return e.western }

func detect(data []byte) Encoding {
	little, big := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	for _, e := range []Encoding{
		{mark: "\xef\xbb\xbf"},
		{mark: "\xff\xfe\x00\x00", wide: utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
		{mark: "\x00\x00\xfe\xff", wide: utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
		{mark: "\xff\xfe", wide: little},
		{mark: "\xfe\xff", wide: big},
	} {
		if bytes.HasPrefix(data, []byte(e.mark)) {
			return e
		}
	}
	// A file of ours starts with an ASCII character, which in UTF-16 has one zero byte.
	switch {
	case len(data) >= 2 && data[0] != 0 && data[1] == 0:
		return Encoding{wide: little}
	case len(data) >= 2 && data[0] == 0 && data[1] != 0:
		return Encoding{wide: big}
	}
	return Encoding{}
}

// Sniff returns a file without its byte-order mark, and as UTF-8 if it was
// UTF-16 or UTF-32. Any other bytes stay as they are.
func Sniff(data []byte) []byte {
	e := detect(data)
	if data = data[len(e.mark):]; e.wide != nil {
		// These decoders replace what is malformed and do not fail.
		data, _ = e.wide.NewDecoder().Bytes(data)
	}
	return data
}

// Decode returns a file's characters as UTF-8, with no byte-order mark.
func Decode(data []byte) ([]byte, Encoding) {
	text, e := Sniff(data), detect(data)
	if e.western = !utf8.Valid(text); e.western {
		text = FromWindows1252(text)
	}
	return text, e
}

// FromWindows1252 returns as UTF-8 what Windows wrote in western Europe.
func FromWindows1252(data []byte) []byte {
	text := make([]byte, 0, len(data)+len(data)/8)
	for _, c := range data {
		r := charmap.Windows1252.DecodeByte(c)
		if r == utf8.RuneError {
			r = rune(c) // unassigned: kept, so that Encode gives the same byte back
		}
		text = utf8.AppendRune(text, r)
	}
	return text
}

// Encode is the reverse of [Decode]. A character that the encoding lacks, which
// can only be in a string added since, is written as a JSON escape.
func (e Encoding) Encode(text []byte) []byte {
	data := []byte(e.mark)
	if e.wide != nil {
		text, _ = e.wide.NewEncoder().Bytes(text)
	}
	if !e.western {
		return append(data, text...)
	}
	for _, r := range string(text) {
		if c, ok := charmap.Windows1252.EncodeRune(r); ok {
			data = append(data, c)
		} else if r < 0xa0 {
			data = append(data, byte(r))
		} else {
			for _, unit := range utf16.AppendRune(nil, r) {
				data = fmt.Appendf(data, `\u%04x`, unit)
			}
		}
	}
	return data
}
