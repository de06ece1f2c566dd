package main

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/online"
	"github.com/surefoot-go/surefoot/controllers/netplay/quiclink"
)

func TestServePrintsWhereItIsAndStops(t *testing.T) {
	var out, log bytes.Buffer
	trace := filepath.Join(t.TempDir(), "trace")
	status := run([]string{"serve", "minimal", "--seconds", "0.1", "--trace", trace}, console{out: &out, log: &log})
	var hello struct{ Address, Code string }
	if err := json.Unmarshal(out.Bytes(), &hello); status != exitDone || err != nil || !strings.HasPrefix(hello.Address, "127.0.0.1:") || len(hello.Code) != 40 {
		t.Fatalf("it exits with %d after %q and %q", status, &out, &log)
	}
	if lines, _ := os.ReadFile(trace); bytes.Count(lines, []byte("\n")) != 6 {
		t.Errorf("the trace is %q", lines)
	}
}

func TestJoinPlaysOnTheLoopback(t *testing.T) {
	s, err := console{log: io.Discard, outputs: new(outputs)}.open("minimal", 0)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	listener, err := quiclink.Listen("")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	if _, err := online.Serve(s, listener, io.Discard); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		code   string
		status int
		says   string
	}{{listener.Code(), exitDone, `{"ticks":6,`}, {strings.Repeat("0", 40), exitRefused, "not this server's"}, {"x", exitRefused, "not a join code"}, {"", exitUsage, "--code"}} {
		var out bytes.Buffer
		done := make(chan int, 1)
		go func() {
			done <- run([]string{"join", "minimal", "--server", listener.Address(), "--code", c.code, "--seconds", "0.1"}, console{out: &out, log: &out})
		}()
		for ; len(done) == 0; time.Sleep(time.Second / 60) { // the client has timeouts of its own
			if err := s.Live().Step(); err != nil {
				t.Fatal(err)
			}
		}
		if status := <-done; status != c.status || !strings.Contains(out.String(), c.says) {
			t.Errorf("it exits with %d after %q, want %d and %q", status, &out, c.status, c.says)
		}
	}
}
