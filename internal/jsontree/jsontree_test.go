package jsontree

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"
)

func mustParse(t *testing.T, text string) Value {
	t.Helper()
	root, problems, ok := Parse([]byte(text))
	if !ok || len(problems) > 0 {
		t.Fatalf("%q: %v", text, problems)
	}
	return root
}

func TestSyntaxProblems(t *testing.T) {
	for _, c := range []struct {
		text   string
		goesOn bool
		want   []string // "LINE:COLUMN words"
	}{
		{"", false, []string{"1:1 empty"}},
		{" // nothing\n", false, []string{"1:1 empty"}},
		{"{\n\"a\": [1,", false, []string{"2:9 cut off"}},
		{`{"a": "b`, false, []string{"1:9 cut off"}},
		{`{"a": tr`, false, []string{"1:9 cut off"}},
		{`{} /* x`, false, []string{"1:4 cut off"}},
		{"{\"a\": [1\n}", false, []string{"2:1 line 1 needs ']'"}},
		{`{}}`, false, []string{"1:3 follows the end"}},
		{"glTF\x02", false, []string{"1:1 not a scene"}},
		{strings.Repeat("[", 200_000), false, []string{"1:257 limit"}},
		{"{\"é\": 4,5,\r\"b\": 1\r\n\"c\": .5}", true, []string{"1:8 write 4.5", "2:7 comma is missing", "3:6 not a number"}},
		{`{a: 'x', “b”: NaN, "c": ,}`, true, []string{`1:2 write "a"`, "1:5 double quotes", `1:10 write "b"`, "1:15 not a number", "1:25 missing"}},
		{"[1,,2; 3m] # end", true, []string{"1:4 too many", "1:6 in place of ';'", "1:8 no unit", "1:12 starts with //"}},
	} {
		_, problems, ok := Parse([]byte(c.text))
		if ok != c.goesOn || len(problems) != len(c.want) {
			t.Errorf("%.40q: ok is %v with %v, want %v with %q", c.text, ok, problems, c.goesOn, c.want)
			continue
		}
		var lines Lines
		for i, problem := range problems {
			line, column := lines.Find([]byte(c.text), problem.Offset)
			place, words, _ := strings.Cut(c.want[i], " ")
			if got := fmt.Sprintf("%d:%d", line, column); got != place || !strings.Contains(problem.Message, words) {
				t.Errorf("%.40q: got %s %s, want %s", c.text, got, problem.Message, c.want[i])
			}
		}
	}
}

func TestNumbersAreExact(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		text := strconv.FormatFloat(dice.NormFloat64()*math.Pow(10, float64(dice.IntN(20)-6)), "fffe"[dice.IntN(4)], dice.IntN(14), 64)
		if want, _ := strconv.ParseFloat(text, 64); math.Float64bits(mustParse(t, text).Number()) != math.Float64bits(want) {
			t.Fatalf("%s is misread", text)
		}
	}
}

func TestPathText(t *testing.T) {
	for raw, want := range map[string]string{
		`"a\\b.obj"`: "a/b.obj", `"maps\new\tile.obj"`: "maps/new/tile.obj", `"a\/b"`: "a/b",
		`"caf\u00e9\users\x.glb"`: "café/users/x.glb", `"say \"x\""`: `say "x"`,
	} {
		if got := mustParse(t, raw).PathText(); got != want {
			t.Errorf("%s is %q, want %q", raw, got, want)
		}
	}
}

func TestPaths(t *testing.T) {
	text := `{"a": [1, {"b": 2, "c": 3}], "d": 4}`
	offsets := []int{1, strings.Index(text, "2"), strings.Index(text, `"c"`), strings.Index(text, "4"), len(text)}
	if got, want := mustParse(t, text).Paths(offsets), []string{"", "a[1].b", "a[1]", "d", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAppendFollowsTheText(t *testing.T) {
	for _, c := range []struct {
		text     string
		ownLines bool
		want     string
	}{
		{`[]`, false, `[8, 9]`},
		{`[1]`, false, `[1, 8, 9]`},
		{`[]`, true, "[\n  8,\n  9\n]"},
		{"[\r\n\t1 // one\r\n]", false, "[\r\n\t1, // one\r\n\t8,\r\n\t9\r\n]"},
		{"[\n    1,\n    /* 2, */\n]", false, "[\n    1,\n    /* 2, */\n    8,\n    9,\n]"},
		{"[1 // one\n]", false, "[1, // one\n  8,\n  9\n]"},
	} {
		if got := string(mustParse(t, c.text).Append([]string{"8", "9"}, c.ownLines)); got != c.want {
			t.Errorf("%q became %q, want %q", c.text, got, c.want)
		}
	}
}

// FuzzParse holds the parser to encoding/json on plain JSON, and edits to leaving the text sound.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{`{"a": [1, -2.5e3, "x\n\u00e9", null, true], /* c */ "b": {},} // d`, `{a: 4,5 'b'}`, "\"\x1b\u202e\""} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		root, problems, ok := Parse(text)
		if json.Valid(text) && len(problems) > 0 && !strings.Contains(problems[0].Message, "limit") {
			t.Fatalf("plain JSON is refused: %v", problems)
		}
		var back string
		if err := json.Unmarshal(AppendString(nil, string(text)), &back); err != nil || utf8.Valid(text) && back != string(text) {
			t.Fatalf("as a string it comes back as %q: %v", back, err)
		}
		if !ok || len(problems) > 0 || root.Kind() != Array || bytes.Count(text, []byte("[")) >= MaxDepth {
			return
		}
		if longer := mustParse(t, string(root.Append([]string{"0"}, len(text)%2 == 0))); longer.Len() != root.Len()+1 {
			t.Fatalf("%d items became %d", root.Len(), longer.Len())
		}
	})
}
