package checks

import (
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
)

// skipMark, as a line of a Go snippet, stands for any number of lines.
const skipMark = "// ..."

// squeeze drops blank lines, indentation and alignment, and leaves every line between two newlines.
func squeeze(code string) string {
	var out strings.Builder
	for line := range strings.Lines(code) {
		if words := strings.Fields(line); len(words) > 0 {
			out.WriteString("\n" + strings.Join(words, " ") + "\n")
		}
	}
	return out.String()
}

// quotes reports whether a snippet is taken from a source file. Both are squeezed.
func quotes(snippet, source string) bool {
	for part := range strings.SplitSeq(snippet, squeeze(skipMark)) {
		var found bool
		if _, source, found = strings.Cut(source, part); !found {
			return false
		}
	}
	return true
}

func TestGoSnippetsAreCompiled(t *testing.T) {
	var sources []string
	for _, p := range listPackages(t, root, "-e") {
		for _, name := range slices.Concat(p.GoFiles, p.CgoFiles, p.TestGoFiles, p.XTestGoFiles) {
			sources = append(sources, squeeze(readText(t, filepath.Join(p.Dir, name))))
		}
	}
	for _, block := range snippets(t, "go") {
		snippet := squeeze(block.text)
		if !slices.ContainsFunc(sources, func(source string) bool { return quotes(snippet, source) }) {
			t.Errorf("%s: this block is in no compiled file. Copy it from examples/ or an Example, with a line %q for what is left out",
				block.where, skipMark)
		}
	}
}

func TestQuotes(t *testing.T) {
	source := squeeze("func f() {\n\ta  := 1\n\n\tb := 2\n\tc := 3\n}\n")
	for snippet, want := range map[string]bool{
		"a := 1\nb := 2":           true,
		"a := 1\n  // ...\nc := 3": true,
		"a := 1\n// ...\nb := 2":   true,
		"// ...\nb := 2\n// ...":   true,
		"a := 1\nc := 3":           false,
		"c := 3\n// ...\na := 1":   false,
		":= 1":                     false,
	} {
		if got := quotes(squeeze(snippet), source); got != want {
			t.Errorf("%q: found is %v, want %v", snippet, got, want)
		}
	}
}

func TestSceneSnippetsLoad(t *testing.T) {
	blocks := snippets(t, "json")
	if len(blocks) == 0 {
		t.Fatal("the manual shows no scene")
	}
	demo := filepath.Join(t.TempDir(), "demo")
	if out, err := exec.Command("go", "build", "-o", demo, root+"/cmd/demo").CombinedOutput(); err != nil {
		t.Fatalf("building the demo: %v\n%s", err, out)
	}
	for _, block := range blocks {
		check := exec.Command(demo, "check", "block.json")
		check.Dir = folderOf(t, map[string]string{"block.json": block.text})
		if out, err := check.CombinedOutput(); err != nil {
			t.Errorf("%s: this scene does not load; if it is a fragment, fence it as jsonc: %v\n%s", block.where, err, out)
		}
	}
}

// isFragment accepts a value, an object's members, an array's elements, or a value on each line.
func isFragment(text string) bool {
	return slices.ContainsFunc([]string{"[" + text + "]", "{" + text + "}", "[" + strings.ReplaceAll(text, "}\n{", "},{") + "]"},
		func(whole string) bool {
			_, err := hujson.Parse([]byte(whole))
			return err == nil
		})
}

func TestFragmentsAreWellFormed(t *testing.T) {
	for _, block := range snippets(t, "jsonc") {
		if !isFragment(block.text) {
			t.Errorf("%s: this block is not a JSON value, nor a list of members or elements", block.where)
		}
	}
	for text, want := range map[string]bool{"\"a\": 1, // one\n": true, "{}, {}": true, "{}\n{}\n": true, `{"a": 1`: false, `{"a": ...}`: false} {
		if got := isFragment(text); got != want {
			t.Errorf("%q: well formed is %v, want %v", text, got, want)
		}
	}
}

// linkFault says what is wrong with a page's link, or nothing.
func linkFault(t *testing.T, from page, link string) string {
	address, err := url.Parse(link)
	if err != nil {
		return err.Error()
	}
	if address.Scheme != "" {
		return ""
	}
	target := from.path
	if address.Path != "" {
		target = filepath.Join(filepath.Dir(from.path), address.Path)
	}
	if _, err := os.Stat(target); err != nil {
		return "there is no such file"
	}
	if address.Fragment != "" && strings.HasSuffix(target, ".md") &&
		!slices.Contains(parsePage(target, readText(t, target)).anchors(), address.Fragment) {
		return "there is no such heading"
	}
	return ""
}

func brokenLinks(t *testing.T, dir string) (faults []string) {
	for _, p := range pagesUnder(t, dir) {
		name, _ := filepath.Rel(dir, p.path)
		for _, link := range p.links() {
			if fault := linkFault(t, p, link); fault != "" {
				faults = append(faults, fmt.Sprintf("%s links to %s, but %s", name, link, fault))
			}
		}
	}
	return faults
}

func TestLinksResolve(t *testing.T) {
	for _, fault := range brokenLinks(t, root) {
		t.Error(fault)
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	dir := folderOf(t, map[string]string{
		"README.md": "# Top\n[](#top) [](docs) [](docs/a.md#one) [](docs/a.md#two) [](a.md) [](https://example.com/a.md)",
		"docs/a.md": "# One\n[](../README.md#top)",
	})
	expectLines(t, brokenLinks(t, dir),
		"README.md links to docs/a.md#two, but there is no such heading",
		"README.md links to a.md, but there is no such file")
}
