package navmesh

import (
	"errors"
	"math"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// The reasons why there is no path.
var (
	ErrStart   = errors.New("there is no ground with room for the character near the start")
	ErrGoal    = errors.New("there is no ground with room for the character at the goal")
	ErrCutOff  = errors.New("nothing that the character can do leads there")
	ErrTooLong = errors.New("the search reached its limit")
)

// greed overrates the way that is left. A search then visits far fewer regions, for a path a few percent longer.
const greed = 1.25

// regionsPerTile turns a limit on tiles into one on regions, for ground that is all in slivers.
const regionsPerTile = 100

// point is a level position, in cells, with nodes at whole numbers.
type point struct{ x, z float64 }

func (p point) distance(q point) float64 {
	dx, dz := p.x-q.x, p.z-q.z
	return math.Sqrt(dx*dx + dz*dz)
}

// visit is what the search knows of a region.
type visit struct {
	search uint64
	closed bool
	spent  float64 // cells of plain walking, up to the entry
	left   float64 // cells from there to the goal
	entry  point
	parent *region
	// by indexes the parent's portals, or if negative is the complement of an index of its leaps.
	by int
}

type candidate struct {
	estimate float64
	region   *region
}

type search struct {
	number  uint64
	heap    []candidate
	chain   []*region
	gates   []gate
	corners []corner
	portals []portal
}

// Query asks for a path.
type Query struct {
	From, To geom.Vec
	// Depth is how far under To the goal's ground may lie, in metres.
	Depth float64
	// Tiles is the most that the search enters.
	Tiles int
}

// Find appends a path, whose first waypoint is the start. work counts the regions that it visited.
func (m *Mesh) Find(dst []Waypoint, q Query) (path []Waypoint, work int, err error) {
	start, found := m.Locate(q.From)
	if !found {
		return dst, 1, ErrStart
	}
	goal, found := m.LocateGoal(q.To, q.Depth)
	if !found {
		return dst, 1, ErrGoal
	}
	if work, err = m.explore(start, goal, q.Tiles); err != nil {
		return dst, work, err
	}
	return m.appendPath(dst, start, goal), work, nil
}

// explore is A* over regions, each entered where the line to the goal meets its portal.
func (m *Mesh) explore(start, goal Place, tiles int) (work int, err error) {
	s := &m.search
	s.number++
	s.heap = s.heap[:0]
	start.region.visit = visit{search: s.number, entry: start.point}
	s.push(candidate{0, start.region})
	most := tiles * regionsPerTile
	// Once it has entered more tiles than a plain way would, it makes sure that the goal is no island.
	doubt := tiles - 8 - int(2*start.distance(goal.point)/tileSize)
	reach := func(from, to *region, by int, entry point, spent float64) {
		left := entry.distance(goal.point)
		if to == goal.region {
			spent, left = spent+left*float64(to.cost), 0
		}
		estimate := spent + greed*left
		// Entries differ, so the better one is that with the shorter whole way, not the shorter way so far.
		if to.search != s.number || spent+left*float64(to.cost) < to.spent+to.left*float64(to.cost)-1e-6 {
			to.visit = visit{s.number, false, spent, left, entry, from, by}
			s.push(candidate{estimate, to})
		}
	}
	for len(s.heap) > 0 {
		r := s.pop()
		if r == goal.region {
			return work + 1, nil
		}
		if r.closed {
			continue
		}
		if r.tile.searched != s.number {
			r.tile.searched = s.number
			if tiles--; tiles == doubt {
				visited, island := m.isIsland(goal.region)
				if work += visited; island {
					return work, ErrCutOff
				}
			}
		}
		if work++; tiles < 0 || work > most {
			return work, ErrTooLong
		}
		r.closed = true
		cost, portals := float64(r.cost), m.portalsOf(r)
		for i := range portals {
			if p := &portals[i]; p.to.search != s.number || !p.to.closed {
				entry := p.toward(r.entry, goal.point)
				reach(r, p.to, i, entry, r.spent+cost*r.entry.distance(entry))
			}
		}
		for i, l := range m.leapsOf(r) {
			if to := l.to.region; to.search != s.number || !to.closed {
				reach(r, to, ^i, l.to.point(), r.spent+cost*r.entry.distance(l.from.point())+l.cost)
			}
		}
	}
	return work, ErrCutOff
}

// isIsland floods backward from the goal, a short way. It reports whether all that leads there is apart from the search.
func (m *Mesh) isIsland(goal *region) (visited int, island bool) {
	const mostRegions, mostCells = 100, 8 * tileSize * tileSize
	s, cells := &m.search, 0
	s.chain, goal.flooded = append(s.chain[:0], goal), s.number
	add := func(r *region) {
		if r.flooded != s.number {
			r.flooded, s.chain = s.number, append(s.chain, r)
		}
	}
	for ; visited < len(s.chain); visited++ {
		r := s.chain[visited]
		if cells += (r.x1 - r.x0 + 1) * (r.z1 - r.z0 + 1); r.search == s.number || len(s.chain) > mostRegions || cells > mostCells {
			return visited, false
		}
		for _, p := range m.portalsOf(r) {
			add(p.to)
		}
		m.leapsOf(r)
		for _, l := range r.landings {
			add(l.from.region)
		}
	}
	return visited, true
}

func (s *spot) point() point { return point{float64(s.x), float64(s.z)} }

// toward returns the point of a portal on the shortest way between two others.
func (p *portal) toward(from, to point) point {
	if p.side >= south {
		from, to = point{from.z, from.x}, point{to.z, to.x}
	}
	before, after := math.Abs(p.line-from.x), math.Abs(to.x-p.line)
	along := from.z + (to.z-from.z)*before/(before+after+1e-9)
	if along < p.low {
		along = p.low
	} else if along > p.high {
		along = p.high
	}
	if p.side >= south {
		return point{along, p.line}
	}
	return point{p.line, along}
}

func (s *search) push(c candidate) {
	i := len(s.heap)
	s.heap = append(s.heap, c)
	for ; i > 0 && s.heap[(i-1)/2].estimate > c.estimate; i = (i - 1) / 2 {
		s.heap[i] = s.heap[(i-1)/2]
	}
	s.heap[i] = c
}

func (s *search) pop() *region {
	n := len(s.heap) - 1
	best, last, i := s.heap[0].region, s.heap[n], 0
	for child := 1; child < n; i, child = child, 2*child+1 {
		if child+1 < n && s.heap[child+1].estimate < s.heap[child].estimate {
			child++
		}
		if s.heap[child].estimate >= last.estimate {
			break
		}
		s.heap[i] = s.heap[child]
	}
	s.heap[i], s.heap = last, s.heap[:n]
	return best
}
