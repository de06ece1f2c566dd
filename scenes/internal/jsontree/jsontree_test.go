package jsontree

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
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

// The digits pass 2³¹, where an int ends on some platforms.
func TestLongDecimalsAreExact(t *testing.T) {
	for text, want := range map[string]float64{"4294967296": 1 << 32, "-0.000244140625": -1.0 / 4096, "1048576.0078125": 1<<20 + 1.0/128} {
		if got := mustParse(t, text).Number(); got != want {
			t.Errorf("%s is read as %v", text, got)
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

// plain returns a value as encoding/json would, and checks its length and its ID on the way.
func plain(t *testing.T, v Value) any {
	if again := v.At(v.ID()); again != v {
		t.Fatalf("the ID of %.40s leads to %.40s", v.Raw(), again.Raw())
	}
	list, object := []any{}, map[string]any{}
	switch v.Kind() {
	case Null:
		return nil
	case Bool:
		return v.Bool()
	case Number:
		return v.Number()
	case String:
		text, _ := v.Text()
		return text
	case Object:
		for key, value := range v.Members() {
			name, _ := key.Text()
			object[name] = plain(t, value)
		}
		return object
	}
	for item := range v.Items() {
		list = append(list, plain(t, item))
	}
	if v.Len() != len(list) {
		t.Fatalf("%.40s has %d items and a length of %d", v.Raw(), len(list), v.Len())
	}
	return list
}

func TestValuesOfEveryLengthAreFoundWhole(t *testing.T) {
	for length := range longSpan + 200 {
		filler := strings.Repeat("]", length)
		text := fmt.Sprintf(`%*s[[{"a": [7, "%s"], "b": {}}, []], "%s", [%s1], 2]`, length%70, "", filler, filler, strings.Repeat("0,", length/2))
		var want any
		if err := json.Unmarshal([]byte(text), &want); err != nil {
			t.Fatal(err)
		}
		if root := mustParse(t, text); root.ID() != 0 || !reflect.DeepEqual(plain(t, root), want) {
			t.Fatalf("%s is misread", text)
		}
	}
}

func TestSlipsLeaveTheTreeWhole(t *testing.T) {
	root, _, ok := Parse([]byte(`{a: 4,5, "b":, "c": [,1 2], 'd': tru, "e":}`))
	var got []string
	for key, value := range root.Members() {
		name, _ := key.Text()
		got = append(got, fmt.Sprintf("%s=%s %d %v %d", name, value.Raw(), value.Offset(), value.Kind() == Damaged, value.Len()))
	}
	if want := []string{"a=4,5 4 true 0", "b= 13 true 0", "c=[,1 2] 20 false 3", "d=tru 33 true 0", "e= 42 true 0"}; !ok || !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestATreeTakesAQuarterOfItsText(t *testing.T) {
	text := []byte("[" + strings.Repeat("[1,2,3],", 500_000) + "]") // 4 MB
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	root, _, _ := Parse(text)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; root.Len() != 500_000 || allocated > 1.1e6 {
		t.Errorf("%d items take %d bytes", root.Len(), allocated)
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
	for _, seed := range []string{`{"a": [1, -2.5e3, "x\n\u00e9", null, true], /* c */ "b": {},} // d`, `{a: 4,5 'b'}`, `[{"a": [-0.5, {}]}, "\t", false]`, "\"\x1b\u202e\""} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		root, problems, ok := Parse(text)
		if json.Valid(text) && len(problems) > 0 && !strings.Contains(problems[0].Message, "limit") {
			t.Fatalf("plain JSON is refused: %v", problems)
		}
		var want any
		if len(problems) == 0 && utf8.Valid(text) && json.Unmarshal(text, &want) == nil && !reflect.DeepEqual(plain(t, root), want) {
			t.Fatalf("it is read as %v, want %v", plain(t, root), want)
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
