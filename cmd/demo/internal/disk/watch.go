package disk

import (
	"io/fs"
	"os"
	"time"
)

// settle is how long a file must stay the same before its change is reported,
// since editors save in several steps.
const settle = 120 * time.Millisecond

// Watcher notices when files change. It polls, which costs a microsecond a
// file and, unlike change notification, also works on network and container
// mounts, through symbolic links, and when a folder is replaced.
type Watcher struct {
	files   map[string]fs.FileInfo // nil while a file is missing
	changed time.Time              // zero when nothing is pending
}

// Watch adds a file. Call it before reading the file, so that no change is missed.
func (w *Watcher) Watch(path string) {
	if w.files == nil {
		w.files = map[string]fs.FileInfo{}
	}
	if _, known := w.files[path]; !known {
		w.files[path], _ = os.Stat(path)
	}
}

// Changed reports, once, that a file was written, replaced or removed and has
// been quiet since. Call it every frame.
func (w *Watcher) Changed(now time.Time) bool {
	for path, old := range w.files {
		if info, _ := os.Stat(path); !same(old, info) {
			w.files[path], w.changed = info, now
		}
	}
	if w.changed.IsZero() || now.Sub(w.changed) < settle {
		return false
	}
	w.changed = time.Time{}
	return true
}

func same(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
