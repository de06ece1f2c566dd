package checks

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

// A page is a Markdown file, split into fenced blocks and the rest.
type page struct {
	path   string
	prose  string
	blocks []snippet
}

type snippet struct {
	where          string // FILE:LINE of the opening fence
	language, text string
}

func parsePage(path, text string) page {
	p := page{path: path}
	var open *snippet
	for i, line := range strings.Split(text, "\n") {
		language, fence := strings.CutPrefix(strings.TrimSpace(line), "```")
		switch {
		case fence && open == nil:
			p.blocks = append(p.blocks, snippet{where: fmt.Sprintf("%s:%d", path, i+1), language: strings.TrimSpace(language)})
			open = &p.blocks[len(p.blocks)-1]
		case fence:
			open = nil
		case open != nil:
			open.text += line + "\n"
		default:
			p.prose += line + "\n"
		}
	}
	return p
}

var (
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
	linkTarget  = regexp.MustCompile(`(?m)(?:\]\(|\b(?:src|href)="|^\[[^\]^]+\]: +)([^)"\s]+)`)
	heading     = regexp.MustCompile(`(?m)^#+ +(.+?) *$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN_ -]`)
)

func (p page) links() (targets []string) {
	for _, match := range linkTarget.FindAllStringSubmatch(codeSpan.ReplaceAllString(p.prose, ""), -1) {
		targets = append(targets, match[1])
	}
	return targets
}

// anchors names the headings as GitHub does.
func (p page) anchors() (names []string) {
	seen := map[string]int{}
	for _, match := range heading.FindAllStringSubmatch(p.prose, -1) {
		name := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
		if seen[name]++; seen[name] > 1 {
			name = fmt.Sprint(name, "-", seen[name]-1)
		}
		names = append(names, name)
	}
	return names
}

// pagesUnder reads every Markdown file but test data.
func pagesUnder(t *testing.T, dir string) (pages []page) {
	for _, path := range filesUnder(t, dir) {
		if strings.HasSuffix(path, ".md") && !strings.Contains(path, "testdata") {
			pages = append(pages, parsePage(path, readText(t, path)))
		}
	}
	return pages
}

// snippets returns the manual's blocks in one language.
func snippets(t *testing.T, language string) (found []snippet) {
	for _, p := range pagesUnder(t, root) {
		for _, block := range p.blocks {
			if block.language == language {
				found = append(found, block)
			}
		}
	}
	return found
}

func TestParsePage(t *testing.T) {
	p := parsePage("a.md", "# The `demo`, again\n  ```go\n# x[i](y)\n  ```\n[b](b.md) `c[i](d)` <img src=\"e.png\">\n## The demo again\n")
	expectLines(t, p.links(), "b.md", "e.png")
	expectLines(t, p.anchors(), "the-demo-again", "the-demo-again-1")
	if want := (snippet{"a.md:2", "go", "# x[i](y)\n"}); len(p.blocks) != 1 || p.blocks[0] != want {
		t.Errorf("the blocks are %q, want %q", p.blocks, want)
	}
}
