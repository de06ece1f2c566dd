package scenedoc

// checkScriptWork refuses a script whose few entries would each copy or visit a
// large scene, before any has run.
func (r *reader) checkScriptWork(d *Document) {
	states := 0 // what a snapshot holds
	for n := range d.All() {
		if n.Controller != nil || n.Moves() {
			states++
		}
	}
	names, tick, visits := map[string]bool{}, uint64(0), 0
	var kept keptChunks
	for i := range d.Script {
		e := &d.Script[i]
		if now := d.TickOf(e.At); now != tick {
			tick, visits = now, 0
		}
		for _, visitsAll := range [...]bool{e.Restore != nil, e.Blast != nil, e.Snapshot != nil} {
			if visitsAll {
				visits += states
			}
		}
		if e.Fill != nil && !e.Fill.flawed && len(names) > 0 {
			from, to := e.Fill.Corners()
			kept.rewrite(spanOf(e.place, from, to).chunks())
		}
		if e.Snapshot != nil {
			names[*e.Snapshot] = true
			kept.snapshot(len(names))
		}
		switch {
		case len(names) > maxSnapshots:
			r.failIn(e.place, "snapshot", "more snapshot names than the limit of %d; a name can be used again", maxSnapshots)
		case len(names)*states > maxKeptStates:
			r.failIn(e.place, "snapshot", "%d snapshots of %d characters and moving bodies are past the limit of %d in all; a name can be used again", len(names), states, maxKeptStates)
		case kept.most > maxKeptChunks:
			r.failIn(e.place, "snapshot", "the snapshots would keep more copies of filled chunks than the limit of %d; fill less between them", maxKeptChunks)
		case visits > maxVisitsATick:
			r.failIn(e.place, "", "this tick's snapshots, restores and blasts, times %d characters and moving bodies, are past the limit of %d", states, maxVisitsATick)
		default:
			continue
		}
		return
	}
}

// keptChunks bounds the chunks that snapshots hold beside the grid's own. A
// snapshot shares all with the one before it but those that were filled in between.
type keptChunks struct {
	last  span    // of the latest fill
	since float64 // chunks filled since the latest snapshot
	sum   float64 // of those counts
	most  float64 // the bound
}

func (k *keptChunks) rewrite(chunks span) {
	if k.since == 0 || chunks.low != k.last.low || chunks.high != k.last.high {
		k.since, k.last = k.since+chunks.count(), chunks
	}
}

func (k *keptChunks) snapshot(names int) {
	k.sum, k.since = k.sum+k.since, 0
	if names > 1 { // one snapshot is at most one more grid
		k.most = k.sum
	}
}
