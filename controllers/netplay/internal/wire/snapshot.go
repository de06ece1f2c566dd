package wire

import (
	"math"

	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// Report tells a client how many ticks early its commands have come since the last snapshot.
type Report struct {
	Heard       bool // any have
	Epoch       uint8
	Worst, Best int64
}

// Own is the exact state of the character that a client steers.
type Own struct {
	ID    uint32 // 0 for none
	State []byte
}

func (o *Own) fields(v *fields.Visitor) {
	fields.Whole(v, &o.ID, lastID)
	blob(v, &o.State, largestRaw)
}

// Snapshot is the head of the datagram that a server sends. Samples follow it up to the end.
type Snapshot struct {
	Tick int
	Report
	Own Own
	// Origin is near the player, in whole metres.
	Origin geom.Vec
}

// OriginNear returns a snapshot's Origin.
func OriginNear(place geom.Vec) geom.Vec { return rounded(place, 1) }

func (s *Snapshot) fields(v *fields.Visitor) {
	fields.Whole(v, &s.Tick, lastTick)
	if v.Bool(&s.Heard); s.Heard {
		fields.Whole(v, &s.Epoch, math.MaxUint8)
		signed(v, &s.Worst, lastTick+MaxCommands)
		signed(v, &s.Best, lastTick+MaxCommands)
	}
	s.Own.fields(v)
	vector(v, &s.Origin, 1, furthest)
}

// Append appends the head.
func (s *Snapshot) Append(dst []byte) []byte {
	v := fields.Writer(dst)
	s.fields(&v)
	return v.Bytes()
}

// AppendSample appends a sample to the datagram.
func (s *Snapshot) AppendSample(dst []byte, sample *Sample) []byte {
	v := fields.Writer(dst)
	sample.fields(&v, s.Origin)
	return v.Bytes()
}

// ReadSnapshot reads a datagram, and appends its samples to dst.
func ReadSnapshot(data []byte, dst []Sample) (s Snapshot, samples []Sample, err error) {
	v := fields.Reader(data)
	for s.fields(&v); v.Err() == nil && len(v.Bytes()) > 0; {
		v, dst = fields.Reader(v.Bytes()), append(dst, Sample{})
		dst[len(dst)-1].fields(&v, s.Origin)
	}
	return s, dst, finish(&v)
}
