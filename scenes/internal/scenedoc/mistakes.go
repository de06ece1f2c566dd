package scenedoc

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/scenes/internal/jsontree"
)

// maxMistakes is how many are listed. A file with more was not typed by hand.
const maxMistakes = 1000

// Mistake is one thing that is wrong with a scene file.
type Mistake struct {
	File         string
	Line, Column int    // from 1; the column counts characters
	Where        string // the path in the document, as in "nodes[2].shape.size"
	Problem      string
}

// Error returns "FILE:LINE:COLUMN: where: problem", on one line and safe to print.
func (m Mistake) Error() string {
	return files.Printable(fmt.Sprintf("%s:%d:%d: %s: %s", m.File, m.Line, m.Column, m.Where, m.Problem))
}

// Mistakes are all that were found in one file, in the file's order.
type Mistakes []Mistake

// Error returns one mistake a line.
func (all Mistakes) Error() string {
	lines := make([]string, len(all))
	for i, m := range all {
		lines[i] = m.Error()
	}
	return strings.Join(lines, "\n")
}

// faults collects problems by their offset in the text.
type faults struct {
	faultCount int // repeats included
	found      map[jsontree.Problem]bool
	muted      bool
	// compared counts the letters compared in looking for near names, which
	// stops when a file has very many of both names and mistakes.
	compared int
}

func (f *faults) full() bool { return len(f.found) > maxMistakes }

func (f *faults) addAt(offset int, format string, arguments ...any) {
	f.faultCount++
	if f.muted || f.full() {
		return
	}
	if f.found == nil {
		f.found = map[jsontree.Problem]bool{}
	}
	f.found[jsontree.Problem{Offset: offset, Message: fmt.Sprintf(format, arguments...)}] = true
}

// mistakes places the problems in text. root is nil if the text could not be parsed.
func (f *faults) mistakes(file string, text []byte, root *jsontree.Value) Mistakes {
	problems := make([]jsontree.Problem, 0, len(f.found))
	for problem := range f.found {
		problems = append(problems, problem)
	}
	slices.SortFunc(problems, func(a, b jsontree.Problem) int {
		return cmp.Or(cmp.Compare(a.Offset, b.Offset), strings.Compare(a.Message, b.Message))
	})
	if f.full() {
		problems[maxMistakes].Message = fmt.Sprintf("more mistakes than the limit of %d; mend these first", maxMistakes)
	}
	offsets := make([]int, len(problems))
	for i, problem := range problems {
		offsets[i] = problem.Offset
	}
	paths := make([]string, len(problems))
	if root != nil {
		paths = root.Paths(offsets)
	}
	var lines jsontree.Lines
	all := make(Mistakes, len(problems))
	for i, problem := range problems {
		line, column := lines.Find(text, problem.Offset)
		all[i] = Mistake{file, line, column, cmp.Or(paths[i], "scene"), problem.Message}
	}
	return all
}
