package link

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/internal/fields"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// A saved game, as docs/saving.md describes it. The order of each list is the format: see package fields before you change one.

const savedMark = "SFSV"

// frame is the outside of a saved game.
type frame struct {
	data, state  []byte
	cacheVersion int
	caches       []byte
}

func (f *frame) fields(v *fields.Visitor) {
	v.Data(&f.data)
	v.Data(&f.state)
	fields.Whole(v, &f.cacheVersion, math.MaxInt32)
	v.Data(&f.caches)
}

// open checks a saved game's mark, checksum and version. It returns a reader of that version too.
func open(saved []byte) (f frame, v fields.Visitor, err error) {
	end := len(saved) - crc32.Size
	if !bytes.HasPrefix(saved, []byte(savedMark)) {
		return f, v, errors.New("it is not a saved game")
	}
	if end < len(savedMark) || crc32.ChecksumIEEE(saved[:end]) != binary.LittleEndian.Uint32(saved[end:]) {
		return f, v, fields.ErrDamaged
	}
	v = fields.Reader(saved[len(savedMark):end])
	if err := v.Header(); err != nil {
		return f, v, err
	}
	f.fields(&v)
	return f, v, v.End()
}

// SavedData returns a copy of the game's own data in a saved game.
func SavedData(saved []byte) ([]byte, error) {
	f, _, err := open(saved)
	if err != nil {
		return nil, err
	}
	return bytes.Clone(f.data), nil
}

// contents is what the stage knows of a saved game, beside the states of the members.
type contents struct {
	turn   turn
	level  []uint32
	roster []identity
}

func (c *contents) fields(v *fields.Visitor) {
	v.ID(&c.turn.member, &c.turn.body)
	fields.List(v, &c.level, math.MaxInt, func(birth *uint32, v *fields.Visitor) { fields.Whole(v, birth, math.MaxUint32) })
	fields.List(v, &c.roster, math.MaxInt, (*identity).fields)
}

func (w *written) fields(v *fields.Visitor) {
	p, q := &w.position, &w.rotation
	for _, x := range [...]*float32{&p.X, &p.Y, &p.Z, &q.X, &q.Y, &q.Z, &q.W} {
		wide := float64(*x)
		v.Between(-fields.Furthest, fields.Furthest, &wide)
		*x = float32(wide)
	}
}

func (n *steeredNode) fields(v *fields.Visitor) {
	n.node.fields(v)
	n.wrote.fields(v)
	v.Pose(&n.steering.from, &n.steering.to)
}

// Write appends a saved game.
func (s *Stage) Write(dst, data []byte) []byte {
	s.Sync()
	s.hold()
	head := contents{turn: s.watch.turn, level: s.level}
	for member := range s.Sim.Members(0) {
		head.roster = append(head.roster, componentOf(member).identity())
	}
	state, caches := fields.Writer(nil), fields.Writer(nil)
	s.Sim.Write(&state)
	head.fields(&state)
	for member := range s.Sim.Members(0) {
		c := componentOf(member)
		if s.Sim.WriteMember(&state, &caches, member, c.base); c.listed != 0 {
			(&steeredNode{c, c.place(), c.wrote, *c.steering}).fields(&state)
		}
	}
	if !s.Origin.IsZero() {
		state.Vec(&s.Origin)
	}
	v := fields.Writer(append(slices.Grow(dst, len(data)+len(state.Bytes())+len(caches.Bytes())+64), savedMark...))
	_ = v.Header() // only reading fails
	(&frame{data, state.Bytes(), sim.CacheVersion, caches.Bytes()}).fields(&v)
	return binary.LittleEndian.AppendUint32(v.Bytes(), crc32.ChecksumIEEE(v.Bytes()[len(dst):]))
}

// loading is a saved game that has been read and checked.
type loading struct {
	contents
	snapshot Snapshot
	reading  *sim.Reading
	// found has a component for each line of the roster. dropped are to leave the world.
	found, dropped []*Component
}

// Read loads a saved game, and returns the game's own data. If it fails, nothing has changed.
func (s *Stage) Read(saved []byte) (data []byte, err error) {
	f, v, err := open(saved)
	if err != nil {
		return nil, err
	}
	s.Sync()
	var l loading
	forget := s.Sim.MarkLayers()
	if err = l.read(s, v.Part(f.state), v.Part(f.caches), f.cacheVersion == sim.CacheVersion); err == nil {
		err = l.apply(s)
	}
	if err != nil {
		s.Memo = nil // it may have those layers
		forget()
		return nil, err
	}
	return bytes.Clone(f.data), nil
}

func (l *loading) read(s *Stage, v, cached fields.Visitor, useCaches bool) (err error) {
	if l.reading, err = s.Sim.Read(&v, &l.snapshot.Sim); err != nil {
		return err
	}
	if l.fields(&v); v.Err() != nil {
		return v.Err()
	}
	level := make(map[uint32]bool, len(l.level))
	for _, birth := range l.level {
		level[birth] = true
	}
	var over []*Component
	if l.found, over, err = s.match(l.roster, level); err != nil {
		return err
	}
	caches := &cached
	if !useCaches {
		caches, cached = nil, fields.Reader(nil)
	}
	for i, c := range l.found {
		line := l.roster[i]
		if err := l.reading.Member(&v, caches, line.id, c.Member, c.homeAs(line.id), c.base); err != nil {
			return fmt.Errorf("%v: %w", line, err)
		}
		if l.reading.Kinematic(c.Member) {
			node := steeredNode{component: c}
			node.fields(&v)
			l.snapshot.steered = append(l.snapshot.steered, node)
		}
	}
	if len(v.Bytes()) > 0 { // an origin of zero is left out
		v.Within(4*geom.MaxCoordinate, &l.snapshot.origin)
	}
	if err := cmp.Or(v.End(), cached.End()); err != nil {
		return err
	}
	return l.sortOut(over, level)
}

// sortOut decides on what the saved game lacks. What had gone by then, or came later, is dropped. Scenery that is new to the level stays.
func (l *loading) sortOut(over []*Component, level map[uint32]bool) error {
	for _, c := range over {
		switch {
		case !c.original || level[c.birth]:
			l.dropped = append(l.dropped, c)
		case kindOf(c.Member) > zoneKind:
			return fmt.Errorf("it is of another level, which lacks %v", c.identity())
		case l.reading.Append(c.Member.(*sim.Collider), c.homeAs(0)) != nil: // the body that carries it had gone
			l.dropped = append(l.dropped, c)
		default:
			l.level = append(l.level, c.birth)
		}
	}
	return nil
}

// homeAs returns where the component is to hang under an ID: where it does now, if it is in the world.
func (c *Component) homeAs(id uint32) any {
	m := sim.MembershipOf(c.Member)
	if !m.Present || m.ID == id {
		return m.Home
	}
	return &home{c.chain, m.Home.(*home).place}
}

func (l *loading) apply(s *Stage) error {
	var before Snapshot
	s.Save(&before)
	s.hold()
	l.snapshot.turn, l.snapshot.absent = l.turn, s.absent.Share()
	for id := range before.absent.From(0) {
		if !l.reading.Free(id) {
			l.snapshot.absent.Delete(id)
		}
	}
	if err := s.Load(&l.snapshot); err != nil {
		return errors.Join(err, s.Load(&before))
	}
	l.reading.Finish()
	s.level = l.level
	for i, c := range l.found {
		c.birth, c.original = l.roster[i].birth, l.roster[i].original
	}
	l.keepDropped(s)
	s.hold()
	return nil
}

// keepDropped leaves the nodes that have been taken out as if the game had removed them: whole, and ready to be added again.
func (l *loading) keepDropped(s *Stage) {
	out := map[*core.Node]bool{}
	for _, c := range l.dropped {
		out[c.node] = c.Owner.Parent() == nil
	}
	for _, c := range l.dropped {
		for top := len(c.chain) - 1; top >= 0 && out[c.node]; top-- {
			if out[c.chain[top].GetNode()] {
				c.disposed = false
				c.rehang(top + 1)
				break
			}
		}
		if id := sim.MembershipOf(c.Member).ID; l.reading.Free(id) && s.absent.Get(id) == nil {
			s.noteAbsence(c)
		}
	}
}
