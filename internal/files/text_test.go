package files

import (
	"strings"
	"testing"
)

func TestText(t *testing.T) {
	for stored, want := range map[string]string{
		"": "", "1": "1", `"é"`: `"é"`, "\xef\xbb\xbf\"é\"": `"é"`,
		"\xff\xfe\"\x00\xe9\x00\"\x00": `"é"`, "\xfe\xff\x00\"\x00\xe9\x00\"": `"é"`,
		"\"\xe9\x81\"": "\"\xe9\x81\"", "\xef\xbb\xbf\"\xe9\"": "\"\xe9\"",
	} {
		if text, err := Text([]byte(stored)); string(text) != want || err != nil {
			t.Errorf("%q reads as %q, %v", stored, text, err)
		}
	}
	for _, stored := range []string{"{\x00}\x00", "\x00{\x00}", "\xff\xfe\x00\x00{\x00\x00\x00", "\x00\x00\xfe\xff\x00\x00\x00{"} {
		if _, err := Text([]byte(stored)); err == nil || !strings.Contains(err.Error(), "save it as UTF-8") {
			t.Errorf("%q gives %v", stored, err)
		}
	}
}
