package quiclink

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/surefoot-go/surefoot/controllers/netplay"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eventually polls for up to a minute, which only a failure takes.
func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("%s did not happen", what)
		}
	}
}

func listening(t *testing.T) *Listener {
	l, err := Listen("")
	check(t, err)
	t.Cleanup(l.Close)
	return l
}

func connect(t *testing.T, l *Listener) (client, server netplay.Conn) {
	client, err := Dial(t.Context(), l.Address(), l.Code())
	check(t, err)
	t.Cleanup(func() { client.Close("") })
	eventually(t, "accepting", func() bool { server = l.Accept(); return server != nil })
	return client, server
}

func endOf(t *testing.T, c netplay.Conn) (err error) {
	eventually(t, "the end", func() bool { _, err = c.NextFrame(); return err != nil })
	return err
}

func TestFramesAndDatagramsGoBothWays(t *testing.T) {
	l := listening(t)
	if !strings.HasPrefix(l.Address(), "127.0.0.1:") || len(l.Code()) != 40 {
		t.Errorf("it listens on %s with the code %s", l.Address(), l.Code())
	}
	client, server := connect(t, l)
	for _, pair := range [][2]netplay.Conn{{client, server}, {server, client}} {
		from, to := pair[0], pair[1]
		for i := range 40 {
			check(t, from.SendFrame(bytes.Repeat([]byte{byte(i)}, netplay.MaxFrame)))
		}
		for i := range 40 {
			var frame []byte
			eventually(t, "a frame", func() bool { frame, _ = to.NextFrame(); return frame != nil })
			if bytes.Count(frame, []byte{byte(i)}) != netplay.MaxFrame {
				t.Fatalf("frame %d is another", i)
			}
		}
		eventually(t, "a datagram", func() bool {
			from.SendDatagram(make([]byte, netplay.MaxDatagram))
			return len(to.NextDatagram()) == netplay.MaxDatagram
		})
	}
	server.Close("bye\x1b[2J")
	if reason := endOf(t, client).Error(); !strings.HasPrefix(reason, "bye") || strings.Contains(reason, "\x1b") {
		t.Errorf("the reason is %q", reason)
	}
}

func TestEachHalfOfTheCodeIsChecked(t *testing.T) {
	l := listening(t)
	otherKey, otherSecret := l.code, l.code
	otherKey.pin[14]++
	otherSecret.secret[9]++
	for _, c := range []code{otherKey, otherSecret} {
		if _, err := Dial(t.Context(), l.Address(), c.String()); err == nil || !strings.Contains(err.Error(), errWrongCode.Error()) {
			t.Errorf("the error is %v", err)
		}
	}
	if l.Accept() != nil {
		t.Error("a stranger is in")
	}
	eventually(t, "forgetting the callers", func() bool {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		return l.callers == 0 && len(l.byHost) == 0
	})
}

func TestACodeIsReadAsPeopleTypeIt(t *testing.T) {
	var want code
	want.secret[9] = 1
	for _, text := range []string{strings.Repeat("0", 39) + "1", " " + strings.Repeat("OOOO-", 9) + "ooo L\r\n"} {
		if got, err := parseCode(text); err != nil || got != want {
			t.Errorf("%q gives %v and %v", text, got, err)
		}
	}
	for _, text := range []string{"", strings.Repeat("0", 32), strings.Repeat("u", 40), strings.Repeat("0", 48)} {
		if _, err := parseCode(text); err == nil {
			t.Errorf("%q is taken for a code", text)
		}
	}
}

func TestCallersAreBounded(t *testing.T) {
	l := listening(t)
	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	admitted := func(hosts int) (count int) { // these addresses are only counted: nothing is sent to them
		for i := range 1000 {
			if _, err := l.count(ctx, &quic.ClientInfo{RemoteAddr: &net.UDPAddr{IP: net.IPv4(127, 0, 0, byte(i%hosts))}}); err == nil {
				count++
			}
		}
		return count
	}
	if first, rest := admitted(1), admitted(100); first != 16 || rest != 256-16 || !l.busy(nil) {
		t.Errorf("%d callers from one host are let in, and %d from others", first, rest)
	}
	hangUp()
	eventually(t, "forgetting the callers", func() bool { return !l.busy(nil) })
}

func TestAPeerThatDoesNotReadCostsBoundedMemory(t *testing.T) {
	_, server := connect(t, listening(t))
	frame, sent := make([]byte, netplay.MaxFrame), 0
	for ; sent < 64<<20 && server.SendFrame(frame) == nil; sent += len(frame) {
		server.SendDatagram(frame[:1000])
	}
	if sent < 15<<20 || sent > 18<<20 {
		t.Errorf("it took %d bytes", sent)
	}
}

func TestAFramePastTheLimitEndsTheConnection(t *testing.T) {
	client, server := connect(t, listening(t))
	check(t, client.SendFrame(make([]byte, netplay.MaxFrame+1)))
	if err := endOf(t, server); !strings.Contains(err.Error(), "limit") {
		t.Errorf("the error is %v", err)
	}
}

func TestClosingTheListenerTellsTheClients(t *testing.T) {
	l := listening(t)
	client, _ := connect(t, l)
	l.Close()
	if err := endOf(t, client); !strings.Contains(err.Error(), "has stopped") {
		t.Errorf("the error is %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Dial(ctx, listening(t).Address(), l.Code()); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled call gives %v", err)
	}
}

func FuzzReadFrame(f *testing.F) {
	f.Add([]byte{2, 7, 7})
	f.Add([]byte{0xff, 0xff, 0xff, 0xff, 0x7f})
	f.Fuzz(func(t *testing.T, data []byte) {
		if frame, err := readFrame(bufio.NewReader(bytes.NewReader(data))); len(frame) > netplay.MaxFrame || err == nil && !bytes.Contains(data, frame) {
			t.Errorf("it read %d bytes", len(frame))
		}
	})
}
