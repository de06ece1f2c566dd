package quiclink

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/quic-go/quic-go"

	"github.com/surefoot-go/surefoot/controllers/netplay"
)

// What a connection holds. Datagrams past that are lost, and a peer's frames wait at the peer.
const (
	datagramsIn  = 128
	datagramsOut = 16
	framesIn     = 16
	mostBacklog  = 16 << 20 // bytes of frames to send
	frameCost    = 64       // bytes that each counts for besides its own
	longestWord  = 400      // bytes of a reason to close, which must fit a packet
)

// conn gives quic-go's blocking calls a goroutine each. They end with the connection.
type conn struct {
	link   *quic.Conn
	hangUp func(reason string)
	once   sync.Once

	in, out, frames chan []byte
	ended           error // set before frames is closed

	mutex   sync.Mutex
	queue   [][]byte
	backlog int
	queued  chan struct{}
}

func newConn(link *quic.Conn, stream *quic.Stream, hangUp func(reason string)) *conn {
	c := &conn{
		link: link, hangUp: hangUp, queued: make(chan struct{}, 1),
		in: make(chan []byte, datagramsIn), out: make(chan []byte, datagramsOut), frames: make(chan []byte, framesIn),
	}
	go c.readDatagrams()
	go c.writeDatagrams()
	go c.readFrames(stream)
	go c.writeFrames(stream)
	return c
}

func offer(to chan<- []byte, data []byte) {
	select {
	case to <- data:
	default:
	}
}

func (c *conn) SendDatagram(data []byte) { offer(c.out, slices.Clone(data)) }

func (c *conn) NextDatagram() []byte {
	select {
	case data := <-c.in:
		return data
	default:
		return nil
	}
}

func (c *conn) readDatagrams() {
	for {
		data, err := c.link.ReceiveDatagram(c.link.Context())
		if err != nil {
			return
		}
		offer(c.in, data)
	}
}

func (c *conn) writeDatagrams() {
	for {
		select {
		case data := <-c.out:
			_ = c.link.SendDatagram(data) // one that cannot be sent is lost
		case <-c.link.Context().Done():
			return
		}
	}
}

func (c *conn) SendFrame(data []byte) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.backlog+len(data)+frameCost > mostBacklog {
		return fmt.Errorf("over %d MiB wait to be sent", mostBacklog>>20)
	}
	c.queue, c.backlog = append(c.queue, data), c.backlog+len(data)+frameCost
	select {
	case c.queued <- struct{}{}:
	default:
	}
	return nil
}

func (c *conn) NextFrame() ([]byte, error) {
	select {
	case data, open := <-c.frames:
		if !open {
			return nil, c.ended
		}
		return data, nil
	default:
		return nil, nil
	}
}

// writeFrames puts each frame's length before it, as a varint.
func (c *conn) writeFrames(stream io.Writer) {
	out := bufio.NewWriter(stream) // keeps its first error for Flush
	for {
		select {
		case <-c.queued:
		case <-c.link.Context().Done():
			return
		}
		c.mutex.Lock()
		batch := c.queue
		c.queue = nil
		c.mutex.Unlock()
		for _, data := range batch {
			out.Write(binary.AppendUvarint(out.AvailableBuffer(), uint64(len(data))))
			out.Write(data)
			c.mutex.Lock()
			c.backlog -= len(data) + frameCost
			c.mutex.Unlock()
		}
		if out.Flush() != nil {
			c.Close("the connection's stream has ended")
			return
		}
	}
}

func (c *conn) readFrames(stream io.Reader) {
	defer close(c.frames)
	for in := bufio.NewReader(stream); ; {
		data, err := readFrame(in)
		if err == nil {
			select {
			case c.frames <- data:
				continue
			case <-c.link.Context().Done():
				err = context.Cause(c.link.Context())
			}
		}
		c.ended = plain(err)
		return
	}
}

func readFrame(in *bufio.Reader) ([]byte, error) {
	size, err := binary.ReadUvarint(in)
	if err != nil {
		return nil, err
	}
	if size == 0 || size > netplay.MaxFrame {
		return nil, errors.New("a frame is empty or past the limit")
	}
	data := make([]byte, size)
	_, err = io.ReadFull(in, data)
	return data, err
}

func (c *conn) Close(reason string) {
	c.once.Do(func() { c.hangUp(reason[:min(len(reason), longestWord)]) })
}
