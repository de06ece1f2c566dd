package netplay

import (
	"cmp"
	"slices"

	"github.com/surefoot-go/surefoot/controllers/netplay/internal/wire"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// view is what one player has of a thing.
type view struct {
	acked int // the newest tick of it that has arrived
	// urgency grows with each snapshot that leaves it out, and faster the nearer it is.
	urgency float32
}

// sentSnapshot is kept until it is acknowledged or too old.
type sentSnapshot struct {
	tick   int
	things []*published
}

func (t *published) viewOf(p *Player) *view {
	if p.seat >= len(t.views) {
		t.views = append(t.views, make([]view, p.seat+1-len(t.views))...)
	}
	return &t.views[p.seat]
}

// sendSnapshot sends a player its own state and, of what it lacks, as much of the most urgent as fits.
func (s *Server) sendSnapshot(p *Player) {
	var room [MaxDatagram / 2]byte
	head := wire.Snapshot{Tick: s.tick, Report: p.inbox.report, Own: p.state(room[:0])}
	var eye geom.Vec
	if p.inbox.report = (wire.Report{}); p.own != nil {
		eye = p.own.pose().Pos
	}
	head.Origin = wire.OriginNear(eye)
	data := head.Append(s.datagram[:0])
	if len(data) > snapshotSize { // it touches a great deal at once
		p.welcome()
		head.Own.State = nil
		data = head.Append(data[:0])
	}

	sent := &p.sent[s.tick/s.interval%len(p.sent)]
	clear(sent.things)
	sent.tick, sent.things = s.tick, sent.things[:0]
	for _, t := range s.dueFor(p, eye) {
		longer := head.AppendSample(data, t.current())
		if len(longer) > snapshotSize {
			break
		}
		data, t.views[p.seat].urgency, sent.things = longer, 0, append(sent.things, t)
	}
	s.datagram = data
	p.conn.SendDatagram(data)
}

// dueFor returns the things whose last change a player may lack, the most urgent first.
func (s *Server) dueFor(p *Player, eye geom.Vec) []*published {
	const near = 10 // m: a thing this far away is sent half as often as one at hand, when not all fit
	clear(s.due)
	s.due = s.due[:0]
	for _, t := range s.movers {
		if v := t.viewOf(p); t.changed > v.acked && t != p.own && !t.gone && len(t.sample.State) <= snapshotSize/2 {
			v.urgency += float32(near / (near + t.distanceFrom(eye)))
			s.due = append(s.due, t)
		}
	}
	slices.SortFunc(s.due, func(a, b *published) int { return cmp.Compare(b.views[p.seat].urgency, a.views[p.seat].urgency) })
	return s.due
}

func (t *published) distanceFrom(eye geom.Vec) float64 {
	if t.kind == wire.Character {
		return t.mover().Feet().Sub(eye).Len()
	}
	return t.body().Collider.Bounds().Nearest(eye).Sub(eye).Len()
}

// acknowledge notes the snapshots that a player says it has.
func (s *Server) acknowledge(p *Player, newest int, earlier uint16) {
	for has, tick := uint32(earlier)<<1|1, newest; has != 0 && tick > 0; has, tick = has>>1, tick-s.interval {
		if sent := &p.sent[tick/s.interval%len(p.sent)]; has&1 != 0 && sent.tick == tick {
			for _, t := range sent.things {
				t.views[p.seat].acked = max(t.views[p.seat].acked, tick)
			}
			sent.tick = 0
		}
	}
}
