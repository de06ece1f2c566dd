package quiclink

import (
	"cmp"
	"context"
	"crypto/subtle"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/surefoot-go/surefoot/controllers/netplay"
)

// Bounds on the callers that have not shown the code yet.
const (
	mostCallers  = 256
	mostFromHost = 16
	// Past trustedCallers, each must first prove its address, so that forged ones take no place.
	trustedCallers = 8
	// mostUnaccepted have shown the code and wait for the server's next tick.
	mostUnaccepted = 256
)

// Listener is a [netplay.Listener] on a UDP port.
type Listener struct {
	socket    *net.UDPConn
	transport *quic.Transport
	code      code
	ready     chan *conn
	closing   context.Context
	close     context.CancelFunc
	running   sync.WaitGroup

	mutex   sync.Mutex
	callers int
	byHost  map[netip.Addr]int
}

// Listen opens "host:port" with a new key and a new join code. With no host it listens on the
// loopback, and with no address at all on a free port there. "0.0.0.0:port" lets other machines in.
func Listen(address string) (*Listener, error) {
	l, err := listen(cmp.Or(address, ":0"))
	if err != nil {
		return nil, fmt.Errorf("listening on %q: %w", address, err)
	}
	return l, nil
}

func listen(address string) (*Listener, error) {
	local, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return nil, err
	}
	if local.IP == nil {
		local.IP = net.IPv4(127, 0, 0, 1)
	}
	identity, code, err := newIdentity()
	if err != nil {
		return nil, err
	}
	l := &Listener{code: code, ready: make(chan *conn, mostUnaccepted), byHost: map[netip.Addr]int{}}
	if l.socket, err = net.ListenUDP("udp", local); err != nil {
		return nil, err
	}
	l.transport = &quic.Transport{Conn: l.socket, ConnContext: l.count, VerifySourceAddress: l.busy}
	proof := &tls.Config{Certificates: []tls.Certificate{identity}, NextProtos: []string{protocol}, SessionTicketsDisabled: true}
	handshakes, err := l.transport.Listen(proof, config(1, 2*netplay.MaxFrame))
	if err != nil {
		l.socket.Close()
		return nil, err
	}
	l.closing, l.close = context.WithCancel(context.Background())
	l.running.Go(func() {
		for {
			link, err := handshakes.Accept(l.closing)
			if err != nil {
				return
			}
			l.running.Go(func() { l.serve(link) })
		}
	})
	return l, nil
}

// Address returns "host:port".
func (l *Listener) Address() string { return l.socket.LocalAddr().String() }

// Code returns the join code. Whoever has it can join.
func (l *Listener) Code() string { return l.code.String() }

// Accept implements [netplay.Listener].
func (l *Listener) Accept() netplay.Conn {
	select {
	case c := <-l.ready:
		return c
	default:
		return nil
	}
}

// Close ends all connections and frees the port. It can be repeated.
func (l *Listener) Close() {
	l.close()
	l.running.Wait()
	l.transport.Close()
	l.socket.Close()
}

func (l *Listener) busy(net.Addr) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.callers >= trustedCallers
}

// uncountKey finds, in a connection's context, the function that takes it off the callers.
type uncountKey struct{}

// count keeps a caller on the books until it has shown the code or has gone.
func (l *Listener) count(ctx context.Context, caller *quic.ClientInfo) (context.Context, error) {
	host := caller.RemoteAddr.(*net.UDPAddr).AddrPort().Addr().Unmap()
	if host.Is6() { // one subscriber has a whole /64
		host = netip.PrefixFrom(host, 64).Masked().Addr()
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.callers >= mostCallers || l.byHost[host] >= mostFromHost {
		return nil, errors.New("too many callers")
	}
	l.callers++
	l.byHost[host]++
	uncount := sync.OnceFunc(func() {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.callers--
		if l.byHost[host]--; l.byHost[host] == 0 {
			delete(l.byHost, host)
		}
	})
	context.AfterFunc(ctx, uncount)
	return context.WithValue(ctx, uncountKey{}, uncount), nil
}

// serve lasts as long as the connection, and closes it, so that the server's tick never waits for that.
func (l *Listener) serve(link *quic.Conn) {
	reasons := make(chan string, 1)
	reason := errWrongCode.Error()
	defer func() { _ = link.CloseWithError(0, reason) }() // it never fails
	stream := l.answer(link)
	if stream == nil {
		return
	}
	link.Context().Value(uncountKey{}).(func())()
	select {
	case l.ready <- newConn(link, stream, func(reason string) { reasons <- reason }):
	default:
		reason = "the server is busy"
		return
	}
	select {
	case reason = <-reasons:
	case <-link.Context().Done():
	case <-l.closing.Done():
		if reason = "the server has stopped"; len(reasons) > 0 {
			reason = <-reasons
		}
	}
}

// answer returns the caller's stream if that starts with the secret, in time.
func (l *Listener) answer(link *quic.Conn) *quic.Stream {
	ctx, cancel := context.WithDeadline(l.closing, time.Now().Add(patience))
	defer cancel()
	stream, err := link.AcceptStream(ctx)
	if err != nil {
		return nil
	}
	stop := context.AfterFunc(ctx, func() {
		stream.CancelRead(0)
		stream.CancelWrite(0)
	})
	secret := make([]byte, len(l.code.secret))
	if _, err = io.ReadFull(stream, secret); err != nil || subtle.ConstantTimeCompare(secret, l.code.secret[:]) != 1 {
		stop()
		return nil
	}
	if _, err = stream.Write([]byte{1}); !stop() || err != nil {
		return nil
	}
	return stream
}
