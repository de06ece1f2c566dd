package disk

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gofrs/flock"

	"github.com/surefoot-go/surefoot/internal/files"
)

const (
	logSuffix = ".unsaved"
	// logHeader tells a log from any other file, and a person who finds one what it is.
	logHeader  = "// Unsaved changes, format 1. `demo play` offers them when it opens their scene.\n"
	maxLogSize = 256 << 20 // bytes: about two million blocks
)

// Log is a file of lines that only its owner can read. It is locked while a
// process has it, and the system takes the lock away however that process ends.
type Log struct {
	lock *flock.Flock
	// Lines are those that an abandoned log held in full.
	Lines [][]byte
}

// NewLog makes an empty log at the first of stems that can be written.
func NewLog(stems []string) (_ *Log, err error) {
	for _, stem := range stems {
		var path string
		if err = os.MkdirAll(filepath.Dir(stem), 0o700); err != nil {
			continue
		}
		if path, err = Create(stem, logSuffix, []byte(logHeader), Private); err == nil {
			l := &Log{lock: flock.New(path)}
			_, _ = l.lock.TryLock() // on a file system with no locks the lines still count
			return l, nil
		}
	}
	return nil, err
}

// AbandonedLogs takes the logs at stems that no running process has, oldest first.
func AbandonedLogs(stems []string) (logs []*Log) {
	written := map[*Log]fs.FileInfo{}
	for _, stem := range stems {
		dir := filepath.Dir(stem)
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			info, err := entry.Info()
			if err != nil || !info.Mode().IsRegular() || !isLogOf(filepath.Base(stem), entry.Name()) {
				continue
			}
			if l := takeLog(dir, entry.Name()); l != nil {
				logs, written[l] = append(logs, l), info
			}
		}
	}
	slices.SortStableFunc(logs, func(a, b *Log) int { return written[a].ModTime().Compare(written[b].ModTime()) })
	return logs
}

// isLogOf reports whether name is one that [Create] gives a log of stem.
func isLogOf(stem, name string) bool {
	number, _ := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(name, stem+"-"), logSuffix))
	return name == stem+logSuffix || name == stem+"-"+strconv.Itoa(number)+logSuffix
}

func takeLog(dir, name string) *Log {
	// Reading comes first, since on Windows a lock keeps out its own process too.
	text, err := files.Read(os.DirFS(dir), name, maxLogSize)
	text, isLog := bytes.CutPrefix(text, []byte(logHeader))
	if err != nil || !isLog {
		return nil
	}
	l := &Log{lock: flock.New(filepath.Join(dir, name), flock.SetFlag(os.O_RDONLY))}
	if taken, err := l.lock.TryLock(); !taken && err == nil {
		return nil
	}
	l.Lines = slices.Collect(bytes.Lines(text[:bytes.LastIndexByte(text, '\n')+1]))
	return l
}

// Path returns the name of the log's file.
func (l *Log) Path() string { return l.lock.Path() }

// Append adds whole lines. Once it returns, they outlive the process.
func (l *Log) Append(lines []byte) error {
	file, err := os.OpenFile(l.Path(), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(lines)
	return errors.Join(err, file.Close())
}

// Close leaves the file for [AbandonedLogs] to find.
func (l *Log) Close() { l.lock.Close() }

// Remove closes the log and deletes its file.
func (l *Log) Remove() {
	l.Close()
	os.Remove(l.Path())
}
