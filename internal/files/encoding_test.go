package files

import "testing"

func TestEncodingsComeBack(t *testing.T) {
	for _, stored := range []string{
		`"é"`, "\xef\xbb\xbf\"é\"", "\xff\xfe\"\x00\xe9\x00\"\x00", "\xfe\xff\x00\"\x00\xe9\x00\"", "\"\x00\xe9\x00\"\x00",
		"\xff\xfe\x00\x00\"\x00\x00\x00\xe9\x00\x00\x00\"\x00\x00\x00", "\"\xe9\"",
	} {
		text, encoding := Decode([]byte(stored))
		if back := encoding.Encode(text); string(text) != `"é"` || string(back) != stored {
			t.Errorf("%q reads as %q and comes back as %q", stored, text, back)
		}
	}
	text, western := Decode([]byte("\"\x81\xe9\""))
	if got := string(western.Encode(append(text, "日"...))); got != "\"\x81\xe9\"\\u65e5" || !western.Guessed() {
		t.Errorf("got %q", got)
	}
}
