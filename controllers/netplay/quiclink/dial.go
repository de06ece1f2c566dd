// Package quiclink carries netplay over UDP, encrypted, with quic-go.
//
// A server calls [Listen] and gives its players the address and the join code.
// A player passes both to [Dial]. The code proves the server to the player,
// and lets the player in.
package quiclink

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/surefoot-go/surefoot/controllers/netplay"
	"github.com/surefoot-go/surefoot/internal/files"
)

const (
	protocol = "surefoot"
	// patience is how long a handshake may take, and again how long the secret.
	patience = 5 * time.Second
	// idle is how long a peer may be silent. Package netplay has a timeout of its own.
	idle = 30 * time.Second
)

var errWrongCode = errors.New("the join code is not this server's")

// config allows the peer that many streams, and bounds what it can send ahead of the reader, in bytes.
func config(streams int64, window uint64) *quic.Config {
	return &quic.Config{
		EnableDatagrams: true, DisablePathMTUDiscovery: true,
		HandshakeIdleTimeout: patience, MaxIdleTimeout: idle, KeepAlivePeriod: idle / 6,
		MaxIncomingStreams: streams, MaxIncomingUniStreams: -1,
		InitialStreamReceiveWindow: window, MaxStreamReceiveWindow: window,
		InitialConnectionReceiveWindow: window, MaxConnectionReceiveWindow: window,
	}
}

// Dial connects to the server at "host:port". It fails if the code is not that server's, or if
// there is no answer within 5 s. Closing the connection frees its socket and its goroutines.
func Dial(ctx context.Context, address, joinCode string) (netplay.Conn, error) {
	c, err := dial(ctx, address, joinCode)
	if err != nil {
		return nil, fmt.Errorf("joining %s: %w", address, err)
	}
	return c, nil
}

func dial(ctx context.Context, address, joinCode string) (*conn, error) {
	wanted, err := parseCode(joinCode)
	if err != nil {
		return nil, err
	}
	server, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return nil, err
	}
	local := new(net.UDPAddr)
	if server.IP.IsLoopback() { // so that no firewall asks
		local.IP = server.IP
	}
	socket, err := net.ListenUDP("udp", local)
	if err != nil {
		return nil, err
	}
	trust := &tls.Config{
		NextProtos:         []string{protocol},
		ServerName:         protocol,
		InsecureSkipVerify: true, // no authority signs the key: the pin proves it
		VerifyConnection: func(state tls.ConnectionState) error {
			if len(state.PeerCertificates) == 0 || pinOf(state.PeerCertificates[0]) != wanted.pin {
				return errWrongCode
			}
			return nil
		},
	}
	link, err := quic.Dial(ctx, socket, server, trust, config(-1, 1<<20))
	if err != nil {
		socket.Close()
		return nil, plain(err)
	}
	hangUp := func(reason string) {
		_ = link.CloseWithError(0, reason) // it never fails
		socket.Close()
	}
	stream, err := knock(ctx, link, wanted)
	if err != nil {
		hangUp("")
		return nil, plain(err)
	}
	return newConn(link, stream, hangUp), nil
}

// knock sends the secret, and waits for the byte that says that it was right.
func knock(ctx context.Context, link *quic.Conn, c code) (*quic.Stream, error) {
	stream, err := link.OpenStream()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	stop := context.AfterFunc(ctx, func() { stream.CancelRead(0) })
	if _, err = stream.Write(c.secret[:]); err == nil {
		_, err = io.ReadFull(stream, make([]byte, 1))
	}
	if !stop() {
		return nil, ctx.Err()
	}
	return stream, err
}

// plain puts QUIC's errors in a player's words.
func plain(err error) error {
	for _, known := range []error{errWrongCode, context.Canceled} {
		if errors.Is(err, known) {
			return known
		}
	}
	if closed, ok := errors.AsType[*quic.ApplicationError](err); ok && closed.ErrorMessage != "" {
		return errors.New(files.Printable(closed.ErrorMessage))
	}
	if late, ok := errors.AsType[net.Error](err); ok && late.Timeout() {
		return errors.New("there is no answer")
	}
	return errors.New(files.Printable(err.Error()))
}
