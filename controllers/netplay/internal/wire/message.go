package wire

import (
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Message is what travels reliably and in order.
type Message interface {
	// fields visits all but the tag, which says which message it is.
	fields(v *fields.Visitor)
	tag() byte
}

// Hello is a client's first message. In every version it starts with the version.
type Hello struct {
	Version uint32
	Level   uint64 // a digest
	Name    string
}

// Game is a message of the game's own, either way. All that follow are the server's.
type Game struct{ Data []byte }

// Welcome gives a client its character. The first also says that it has the whole world.
type Welcome struct {
	Tick   int
	Own    Own
	Flying bool // it may
}

// Spawn has a client make a node. Its components get Count IDs from ID on.
type Spawn struct {
	ID, Count uint32
	Kind      []byte
}

// Despawn removes the node of the Spawn with that ID.
type Despawn struct{ ID uint32 }

// Status is all of a thing that seldom changes.
type Status struct {
	ID   uint32
	Gone bool
	// Cut says how it went: 0 if it was disposed of, 1 if its node left its parent, 2 if that parent did, and so on.
	Cut int
	// A character has the name of the player who steers it, a type, and settings as JSON.
	Steered, Box bool
	Name         string
	Settings     []byte
	// Body is the state of one whose type or layers have changed.
	Body []byte
	// Sample is of that Tick, unless its Kind is Still.
	Tick   int
	Sample Sample
}

// Voxels is what has changed in a grid since the last of these.
type Voxels struct {
	ID    uint32
	Delta []byte
}

const (
	helloTag = iota
	gameTag
	welcomeTag
	spawnTag
	despawnTag
	statusTag
	voxelsTag
)

func (*Hello) tag() byte   { return helloTag }
func (*Game) tag() byte    { return gameTag }
func (*Welcome) tag() byte { return welcomeTag }
func (*Spawn) tag() byte   { return spawnTag }
func (*Despawn) tag() byte { return despawnTag }
func (*Status) tag() byte  { return statusTag }
func (*Voxels) tag() byte  { return voxelsTag }

func (m *Hello) fields(v *fields.Visitor) {
	fields.Whole(v, &m.Version, math.MaxUint32)
	fields.Whole(v, &m.Level, math.MaxUint64)
	v.Text(&m.Name, MaxName)
}

func (m *Game) fields(v *fields.Visitor) { blob(v, &m.Data, MaxGame) }

func (m *Welcome) fields(v *fields.Visitor) {
	fields.Whole(v, &m.Tick, lastTick)
	m.Own.fields(v)
	v.Bool(&m.Flying)
}

func (m *Spawn) fields(v *fields.Visitor) {
	fields.Whole(v, &m.ID, lastID)
	fields.Whole(v, &m.Count, lastID-m.ID)
	blob(v, &m.Kind, MaxGame)
}

func (m *Despawn) fields(v *fields.Visitor) { fields.Whole(v, &m.ID, lastID) }

func (m *Status) fields(v *fields.Visitor) {
	sampled := m.Sample.Kind != Still
	fields.Whole(v, &m.ID, lastID)
	v.Bool(&m.Gone, &m.Steered, &m.Box, &sampled)
	fields.Whole(v, &m.Cut, math.MaxInt32)
	v.Text(&m.Name, MaxName)
	blob(v, &m.Body, largestRaw)
	if blob(v, &m.Settings, largestRaw); sampled {
		fields.Whole(v, &m.Tick, lastTick)
		m.Sample.fields(v, geom.Vec{})
	}
}

func (m *Voxels) fields(v *fields.Visitor) {
	fields.Whole(v, &m.ID, lastID)
	blob(v, &m.Delta, math.MaxInt32)
}

// Frames returns a message in frames of at most MaxFrame bytes. The first byte of each is 1 if more follow.
func Frames(m Message) (frames [][]byte) {
	v := fields.Writer([]byte{m.tag()})
	m.fields(&v)
	for part := range slices.Chunk(v.Bytes(), MaxFrame-1) {
		frames = append(frames, append([]byte{1}, part...))
	}
	frames[len(frames)-1][0] = 0
	return frames
}

// Joiner puts messages together from their frames.
type Joiner struct {
	// Most is the size of the longest that it takes, in bytes.
	Most  int
	whole []byte
}

// Add takes the next frame, and returns the message that it ends, or nil.
func (j *Joiner) Add(frame []byte) (Message, error) {
	if len(frame) < 2 || frame[0] > 1 {
		return nil, ErrDamaged
	}
	if len(j.whole)+len(frame)-1 > j.Most {
		return nil, fmt.Errorf("a message is past the limit of %d bytes", j.Most)
	}
	if j.whole = append(j.whole, frame[1:]...); frame[0] == 1 {
		return nil, nil
	}
	whole := j.whole
	j.whole = nil
	return read(whole)
}

func read(data []byte) (Message, error) {
	var m Message
	switch data[0] {
	case helloTag:
		m = new(Hello)
	case gameTag:
		m = new(Game)
	case welcomeTag:
		m = new(Welcome)
	case spawnTag:
		m = new(Spawn)
	case despawnTag:
		m = new(Despawn)
	case statusTag:
		m = new(Status)
	case voxelsTag:
		m = new(Voxels)
	default:
		return nil, ErrDamaged
	}
	v := fields.Reader(data[1:])
	m.fields(&v)
	if hello, ok := m.(*Hello); ok && hello.Version != Version {
		return nil, fmt.Errorf("the client speaks version %d of the protocol, and the server version %d", hello.Version, Version)
	}
	if err := finish(&v); err != nil {
		return nil, err
	}
	return m, nil
}
