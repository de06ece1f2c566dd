// Package memlink connects a netplay server and its clients within one process,
// with the delay and loss that you choose. Its time passes only when it is
// told to, so a test that uses it gives the same result on every run.
package memlink

import (
	"errors"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/surefoot-go/surefoot/controllers/netplay"
)

// What waits for a peer that does not read.
const (
	mostDatagrams = 1024
	mostBacklog   = 16 << 20 // bytes of frames
)

// Conditions describe a connection, the same in both ways. The zero value is a perfect one.
type Conditions struct {
	// Delay is how many ticks a packet takes, and Jitter the most that is added at random.
	Delay, Jitter int
	// Loss is the share of packets that are lost, from 0 to 1. A lost frame arrives a round trip late.
	Loss float64
}

// Network is a [netplay.Listener] that clients dial. The zero Network is ready,
// and any goroutine may use it.
type Network struct {
	mutex   sync.Mutex
	now     int
	dice    rand.PCG
	waiting []*conn
}

// Tick lets one tick pass.
func (n *Network) Tick() {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.now++
}

// Dial returns a client's end of a new connection.
func (n *Network) Dial(conditions Conditions) netplay.Conn {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	client, server := &conn{network: n, Conditions: conditions}, &conn{network: n, Conditions: conditions}
	client.peer, server.peer = server, client
	n.waiting = append(n.waiting, server)
	return client
}

// Accept implements [netplay.Listener].
func (n *Network) Accept() netplay.Conn {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if len(n.waiting) == 0 {
		return nil
	}
	first := n.waiting[0]
	n.waiting = slices.Delete(n.waiting, 0, 1)
	return first
}

type packet struct {
	due  int
	data []byte
}

// conn holds what is on its way to it.
type conn struct {
	Conditions
	network           *Network
	peer              *conn
	datagrams, frames []packet
	backlog           int
	ended             error
}

// travel returns when a packet that is sent now arrives, and whether it is lost.
func (c *conn) travel() (due int, lost bool) {
	dice := rand.New(&c.network.dice)
	return c.network.now + c.Delay + dice.IntN(max(c.Jitter, 0)+1), dice.Float64() < c.Loss
}

func (c *conn) SendDatagram(data []byte) {
	c.network.mutex.Lock()
	defer c.network.mutex.Unlock()
	if due, lost := c.travel(); !lost && c.ended == nil && len(data) <= netplay.MaxDatagram && len(c.peer.datagrams) < mostDatagrams {
		c.peer.datagrams = append(c.peer.datagrams, packet{due, append([]byte{}, data...)})
	}
}

func (c *conn) NextDatagram() []byte {
	c.network.mutex.Lock()
	defer c.network.mutex.Unlock()
	i := slices.IndexFunc(c.datagrams, func(p packet) bool { return p.due <= c.network.now })
	if i < 0 {
		return nil
	}
	data := c.datagrams[i].data
	c.datagrams = slices.Delete(c.datagrams, i, i+1)
	return data
}

func (c *conn) SendFrame(data []byte) error {
	c.network.mutex.Lock()
	defer c.network.mutex.Unlock()
	switch {
	case c.ended != nil:
		return c.ended
	case len(data) > netplay.MaxFrame:
		return errors.New("the frame is too long")
	case c.peer.backlog+len(data) > mostBacklog:
		return errors.New("too much waits to be sent")
	}
	due, lost := c.travel()
	if lost {
		due += 2 * c.Delay
	}
	c.peer.frames, c.peer.backlog = append(c.peer.frames, packet{due, data}), c.peer.backlog+len(data)
	return nil
}

func (c *conn) NextFrame() ([]byte, error) {
	c.network.mutex.Lock()
	defer c.network.mutex.Unlock()
	if len(c.frames) == 0 {
		return nil, c.ended
	}
	first := c.frames[0]
	if first.due > c.network.now {
		return nil, nil
	}
	c.frames[0] = packet{}
	c.frames, c.backlog = c.frames[1:], c.backlog-len(first.data)
	return append([]byte{}, first.data...), nil
}

func (c *conn) Close(reason string) {
	c.network.mutex.Lock()
	defer c.network.mutex.Unlock()
	if c.ended == nil {
		c.ended, c.peer.ended = errors.New(reason), errors.New(reason)
	}
}
