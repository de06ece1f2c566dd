package netplay

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/netplay/internal/wire"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/plugin"
)

// What a client takes in one tick, however much waits.
const clientFrames, clientDatagrams = 1024, 256

// ClientSettings describe a client. Start from [DefaultClientSettings]. The
// functions run in the world's tick, as its hooks do, or in [Client.Wait].
type ClientSettings struct {
	// Name is up to [MaxName] bytes of printable text, for the server and the other players.
	Name string
	// Timeout is how long the server may be silent, in the world's time.
	Timeout time.Duration
	// Make builds what the server has given to [Server.Share]: it adds a node to the scene, attaches
	// the same components in the same order, and returns the node. An error ends the connection.
	Make func(kind []byte) (core.INode, error)
	// Drop, if set, gets such a node once it has been taken out of the scene, to dispose of.
	Drop func(core.INode)
	// Message, if set, gets what the server has given to [Player.Send] or [Server.Broadcast].
	Message func(data []byte)
}

// DefaultClientSettings returns a player with no name, who gives up after 10 s of silence.
func DefaultClientSettings() ClientSettings { return ClientSettings{Timeout: 10 * time.Second} }

// Stats tell how a client fares.
type Stats struct {
	// Lead is how far its own character is ahead of the newest snapshot: the round trip and a margin.
	Lead time.Duration
	// Ticks counts those that it has predicted, and Corrections the times that the server moved its character by over 1 cm.
	Ticks, Corrections int
}

// Client keeps a world in step with a server's. It works in the world's ticks, and belongs to the world's goroutine.
type Client struct {
	settings ClientSettings
	conn     Conn
	mirror
	clock
	prediction

	in     bool
	err    error
	joiner wire.Joiner
	silent int // ticks
	loaded int // bytes that came before it was in
	stats  Stats
	unhook []func()

	input    wire.Input // keeps what it has acknowledged
	samples  []wire.Sample
	datagram []byte
}

// NewClient starts to join the server at the other end of conn, which it then owns. The world must
// hold the level, as the server's did at [NewServer]. Call [Client.Wait], or run the world until [Client.In].
func NewClient(world *plugin.World, conn Conn, settings ClientSettings) (*Client, error) {
	if link.IsNil(conn) {
		return nil, errors.New("joining: the connection is nil")
	}
	l, err := levelOf(world)
	if err == nil {
		err = checkName(settings.Name)
	}
	if err == nil && settings.Timeout <= 0 {
		err = fmt.Errorf("the timeout is %v: it must be positive; start from DefaultClientSettings", settings.Timeout)
	}
	if err == nil {
		err = send(conn, wire.Frames(&wire.Hello{Version: wire.Version, Level: l.digest, Name: settings.Name}))
	}
	if err != nil {
		conn.Close("the client has left")
		return nil, fmt.Errorf("joining: %w", err)
	}
	c := &Client{settings: settings, conn: conn, clock: clock{timing: l.timing}, joiner: wire.Joiner{Most: largestWhole}}
	c.stage, c.byID, c.byComponent, c.spawns = l.stage, map[uint32]*replica{}, map[*link.Component]*replica{}, map[uint32]*spawned{}
	c.history = make([]record, 2*c.second+wire.MaxCommands)
	c.adopt(1, l.components)
	c.unhook = []func(){world.AfterTick(c.afterTick), l.stage.Cameras.Add(c.drawBodies)}
	return c, nil
}

// Wait blocks until the client is in, or has failed. It runs no tick.
func (c *Client) Wait(ctx context.Context) error {
	poll := time.NewTicker(time.Millisecond)
	defer poll.Stop()
	for heard := time.Now(); !c.in && c.err == nil; <-poll.C {
		before := c.loaded
		if c.readFrames(); c.loaded > before {
			heard = time.Now()
		}
		if !c.in && time.Since(heard) > c.settings.Timeout {
			c.fail(errSilent)
		}
		if !c.in {
			c.fail(context.Cause(ctx))
		}
	}
	return c.err
}

var errSilent = errors.New("the server does not answer")

// In reports whether the server has let the client in, and the connection still stands.
func (c *Client) In() bool { return c.in && c.err == nil }

// Err returns why the connection has ended, or nil. The world then runs on by itself.
func (c *Client) Err() error { return c.err }

// Close leaves the server. It can be repeated.
func (c *Client) Close() { c.fail(errors.New("the client has left")) }

// Character returns the player's own, or nil. Steer it as in a game for one: the client sends what it is told.
// It may change with any tick, as the server swaps its type or gives the player another.
func (c *Client) Character() controllers.Character {
	if c.own == nil {
		return nil
	}
	return c.own.character()
}

// SetButtons holds 32 buttons of the game's own, which reach [Player.Buttons] in the same tick as the movement.
func (c *Client) SetButtons(buttons uint32) { c.buttons = buttons }

// PlayerName returns that of the player who steers a character, if one does. It is printable text.
func (c *Client) PlayerName(character controllers.Character) (name string, steered bool) {
	if link.IsNil(character) {
		return "", false
	}
	if r := c.byComponent[link.ComponentOf(character.(link.Tied))]; r != nil {
		return r.name, r.steered
	}
	return "", false
}

// Send gives the server's Message function up to [MaxMessage] bytes, reliably and in order.
func (c *Client) Send(data []byte) error {
	if err := checkMessage(data); err != nil {
		return err
	}
	if c.err == nil {
		c.fail(send(c.conn, wire.Frames(&wire.Game{Data: data})))
	}
	return c.err
}

// Stats returns the figures so far.
func (c *Client) Stats() Stats { return c.stats }

func (c *Client) fail(reason error) {
	if c.err != nil || reason == nil {
		return
	}
	c.err = reason
	c.conn.Close(reason.Error())
	for _, cancel := range c.unhook {
		cancel()
	}
	for _, r := range c.movers {
		r.free()
	}
}

func (c *Client) afterTick() {
	if c.stage.Closed {
		c.Close()
		return
	}
	if c.in {
		c.advance()
		c.remember()
		c.sendInput()
	}
	for _, r := range c.movers {
		r.offset.fade(c.dt)
	}
	c.readFrames()
	c.readSnapshots()
	if c.silent++; c.silent > c.ticks(c.settings.Timeout.Seconds()) {
		c.fail(errSilent)
	}
	if c.err == nil {
		c.fail(c.catchUp())
	}
}

// catchUp brings all that moves to where it is now known to be. Riders come after what carries them.
func (c *Client) catchUp() error {
	if err := c.runPlatforms(); err != nil {
		return err
	}
	c.loosen()
	for _, r := range c.movers {
		if r != c.own && r.kind != wire.Kinematic && r.present() {
			c.show(r)
		}
	}
	return c.reconcile()
}

func (c *Client) readFrames() {
	for i := 0; i < clientFrames && c.err == nil; i++ {
		frame, err := c.conn.NextFrame()
		if c.fail(err); frame == nil {
			return
		}
		if c.silent = 0; !c.in {
			c.load(len(frame))
		}
		m, err := c.joiner.Add(frame)
		if m != nil {
			err = c.take(m)
		}
		c.fail(err)
	}
}

// load counts bytes of the world on its way in. A large one takes long, so the server gets signs of life.
func (c *Client) load(size int) {
	const between = 2 * MaxFrame
	if c.loaded += size; c.loaded%between < size {
		c.conn.SendDatagram(new(wire.Input).Append(nil))
	}
}

func (c *Client) take(m wire.Message) error {
	switch m := m.(type) {
	case *wire.Game:
		if c.settings.Message != nil {
			c.settings.Message(m.Data)
		}
		return nil
	case *wire.Welcome:
		return c.welcome(m)
	case *wire.Spawn:
		return c.spawn(m)
	case *wire.Despawn:
		return c.despawn(m.ID)
	case *wire.Status:
		return c.update(m)
	case *wire.Voxels:
		return c.edit(m)
	}
	return wire.ErrDamaged
}

func (c *Client) readSnapshots() {
	for i := 0; i < clientDatagrams && c.err == nil; i++ {
		data := c.conn.NextDatagram()
		if data == nil {
			return
		}
		head, samples, err := wire.ReadSnapshot(data, c.samples[:0])
		if c.samples = samples; err != nil {
			c.fail(err)
		} else if c.silent = 0; c.in {
			c.takeSnapshot(&head, samples)
		}
	}
}

func (c *Client) takeSnapshot(head *wire.Snapshot, samples []wire.Sample) {
	whole := true
	for i := range samples {
		whole = c.note(head.Tick, &samples[i]) && whole
	}
	if whole { // or a thing whose Spawn is still on its way would never be sent again
		c.acknowledge(head.Tick)
	}
	if head.Tick > c.newest {
		c.hear(head.Tick)
		c.stats.Lead = time.Duration(float64(c.tick-head.Tick) * c.dt * float64(time.Second))
	}
	c.learn(head.Tick, head.Own)
	if c.steer(head.Report) {
		c.retime()
	}
}

func (c *Client) acknowledge(tick int) {
	in := &c.input
	switch steps := (tick - in.Acked) / c.interval; {
	case steps > 0:
		in.Acked, in.Earlier = tick, (in.Earlier<<1|1)<<(steps-1)
	case steps < 0:
		in.Earlier |= 1 << (-steps - 1)
	}
}
