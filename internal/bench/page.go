package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/surefoot-go/surefoot/internal/files"
)

const (
	pageName    = "performance.md"
	chartName   = "images/crowd-cost.svg"
	beginMarker = "<!-- bench:begin -->"
	endMarker   = "<!-- bench:end -->"
)

// readPage returns the page's text on either side of the results.
func readPage(docs string) (before, after string, err error) {
	path := filepath.Join(docs, pageName)
	page, err := os.ReadFile(path)
	if err != nil {
		return "", "", err
	}
	before, rest, _ := strings.Cut(string(page), beginMarker)
	_, after, found := strings.Cut(rest, endMarker)
	if !found {
		return "", "", fmt.Errorf("%s needs the line %s and, after it, %s", path, beginMarker, endMarker)
	}
	return before, after, nil
}

func writePage(docs, results, chart string) error {
	before, after, err := readPage(docs)
	if err != nil {
		return err
	}
	if err := writeChart(filepath.Join(docs, chartName), chart); err != nil {
		return err
	}
	results += "\n![Cost of each character against the size of the crowd](" + chartName + ")\n"
	return files.Replace(filepath.Join(docs, pageName), []byte(before+beginMarker+"\n"+results+endMarker+after), nil)
}

// writeChart makes the chart's folder if need be.
func writeChart(path, chart string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return files.Replace(path, []byte(chart), nil)
}

// table lays out a Markdown table that also lines up in a terminal.
// Two columns of names come first, then figures.
func table(title string, header []string, rows [][]string) string {
	const names = 2
	rule := make([]string, len(header))
	rows = append([][]string{header, rule}, rows...)
	widths := make([]int, len(header))
	for i := range header {
		for _, row := range rows {
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i]), len("--:"))
		}
		rule[i] = strings.Repeat("-", widths[i]-1) + ":"
		if i < names {
			rule[i] = strings.Repeat("-", widths[i])
			widths[i] = -widths[i] // pads on the right
		}
	}
	var text strings.Builder
	fmt.Fprintf(&text, "### %s\n\n", title)
	for _, row := range rows {
		for i, cell := range row {
			fmt.Fprintf(&text, "| %*s ", widths[i], cell)
		}
		text.WriteString("|\n")
	}
	return text.String()
}
