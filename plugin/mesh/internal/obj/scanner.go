package obj

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/surefoot-go/surefoot/internal/files"
)

// scanner splits the text of an OBJ or MTL file into statements and words.
type scanner struct {
	line   int  // of the statement's end, from 1
	cutOff bool // the statement ends the file, with no line end

	rest      []byte // after the statement
	statement []byte // what is left of it
	lower     [16]byte
}

func newScanner(data []byte) (*scanner, error) {
	text, err := files.Text(data)
	if err != nil {
		return nil, err
	}
	// Copied from a web page or a word processor, or several files joined.
	for old, plain := range map[string]string{"\u00a0": " ", "\u2212": "-", "\ufeff": ""} {
		if bytes.Contains(text, []byte(old)) {
			text = bytes.ReplaceAll(text, []byte(old), []byte(plain))
		}
	}
	return &scanner{rest: text}, nil
}

// next moves to the next statement, which a backslash carries over a line end.
func (s *scanner) next() bool {
	if len(s.rest) == 0 {
		return false
	}
	s.statement = s.nextLine()
	if !continues(s.statement) {
		return true
	}
	s.statement = bytes.Clone(s.statement)
	for line := s.statement; continues(line); {
		s.statement[len(s.statement)-1] = ' '
		line = s.nextLine()
		s.statement = append(s.statement, line...)
	}
	return true
}

// continues is false for a comment, which may end in a Windows path.
func continues(line []byte) bool {
	return len(line) > 0 && line[len(line)-1] == '\\' && bytes.IndexByte(line, '#') < 0
}

func (s *scanner) nextLine() []byte {
	text, end := s.rest, 0
	for end < len(text) && text[end] != '\n' && text[end] != '\r' {
		end++
	}
	s.line++
	s.cutOff = end == len(text)
	s.rest = text[min(end+1, len(text)):]
	if len(s.rest) > 0 && text[end] == '\r' && s.rest[0] == '\n' {
		s.rest = s.rest[1:]
	}
	for end > 0 && text[end-1] <= ' ' {
		end--
	}
	return text[:end]
}

// word returns the statement's next word, or nothing at its end or at a comment.
func (s *scanner) word() []byte {
	text, start := s.statement, 0
	for start < len(text) && text[start] <= ' ' {
		start++
	}
	end := start
	for end < len(text) && text[end] > ' ' && text[end] != '#' {
		end++
	}
	s.statement = text[end:]
	return text[start:end]
}

// keyword returns the next word in lower case, valid until the next call.
func (s *scanner) keyword() []byte {
	word := s.lower[:copy(s.lower[:], s.word())]
	for i, c := range word {
		if 'A' <= c && c <= 'Z' {
			word[i] += 'a' - 'A'
		}
	}
	return word
}

// remainder returns the rest of the statement as a name, which may hold spaces.
func (s *scanner) remainder() string {
	name, _, _ := strings.Cut(strings.ReplaceAll(string(bytes.TrimSpace(s.statement)), "\t", " "), " # ")
	return strings.Trim(strings.TrimSpace(name), `"`)
}

// numbers fills as much of into as the statement has numbers for.
func (s *scanner) numbers(into []float64) (count int, err error) {
	for ; count < len(into); count++ {
		word := s.word()
		if len(word) == 0 {
			break
		}
		if into[count], err = number(word); err != nil {
			return count, err
		}
	}
	return count, nil
}

// number also takes a decimal comma: spaces part the numbers, so it can mean
// nothing else.
func number(word []byte) (float64, error) {
	if comma := bytes.IndexByte(word, ','); comma >= 0 && bytes.Count(word, []byte(",")) == 1 && bytes.IndexByte(word, '.') < 0 {
		word = bytes.Replace(word, []byte(","), []byte("."), 1)
	}
	x, err := strconv.ParseFloat(string(word), 64)
	if err != nil || !(math.Abs(x) <= 1e9) {
		return 0, fmt.Errorf("%.40q is not a number within ±1e9: write numbers like -1.5, with spaces between them", string(word))
	}
	return x, nil
}
