package files

import (
	"bytes"
	"errors"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var errNotText = errors.New("the file starts with a zero byte, as UTF-32, UTF-16 with no byte-order mark and binary files do: save it as UTF-8")

// Text returns a file without its byte-order mark, and as UTF-8 if the mark says
// UTF-16. All other bytes pass through untouched, whether or not they are UTF-8.
func Text(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if bytes.IndexByte(text[:min(2, len(text))], 0) >= 0 {
		return nil, errNotText
	}
	return text, err
}
