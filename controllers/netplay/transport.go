package netplay

import "github.com/surefoot-go/surefoot/controllers/netplay/internal/wire"

// What a transport must be able to carry, in bytes.
const (
	MaxDatagram = 1100
	MaxFrame    = wire.MaxFrame
)

// Conn joins one client to the server. Packages quiclink and memlink provide
// one, and a game may bring its own. It is trusted to keep out strangers and
// forgeries, and to bound what it holds for a peer that sends too much or reads too little.
//
// No method may block. All are called on the world's goroutine.
type Conn interface {
	// SendDatagram sends a copy of data, which may be lost, repeated or overtaken.
	SendDatagram(data []byte)
	// NextDatagram returns one that has arrived, or nil. The caller may keep it.
	NextDatagram() []byte
	// SendFrame sends data reliably and in order. It may keep data, which is never
	// empty and never changes. It fails if too much waits to be sent.
	SendFrame(data []byte) error
	// NextFrame returns one that has arrived, or nil. Once the
	// connection has ended and none is left, it returns the reason as an error.
	NextFrame() ([]byte, error)
	// Close ends the connection, and tries to tell the peer why. It can be repeated.
	Close(reason string)
}

// Listener hands a server its new connections.
type Listener interface {
	// Accept returns a connection that waits, or nil. It must not block.
	Accept() Conn
}
