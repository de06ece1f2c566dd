package netplay

import (
	"math"
	"slices"
	"time"

	"github.com/surefoot-go/surefoot/controllers/netplay/internal/wire"
)

// Spans in seconds.
const (
	// margin is how early the latest of a client's commands should reach the server.
	margin = 1.0 / 30
	// firstLead is a guess at the round trip, until the server has reported.
	firstLead = 0.2
	// mostSlack is how much earlier than the margin even the best command may be. It bounds what jitter adds to the lag.
	mostSlack = 0.25
	// The clock's pace follows the reports of paceSpan. It is set outright when all those of jumpSpan are far out.
	paceSpan, jumpSpan = 2, 0.5
)

// mostPace is the share by which a client may run fast or slow, which is too little to see.
const mostPace = 0.05

// clock keeps a client just so far ahead of the server that its commands arrive before their ticks.
type clock struct {
	timing
	tick int // the server's number for the last tick that the client ran
	// epoch counts how often the clock was set, and first is the first tick since.
	epoch uint8
	first int

	// reports are less the ticks that had been gained by then, so that old ones still hold.
	reports []earliness
	gained  float64
	pace    float64 // 0 for real time
	settled bool

	newest int     // of the snapshots
	seen   float64 // the tick of a snapshot that would arrive now, smoothed
}

type earliness struct{ worst, best float64 }

// Pace returns the time to give [plugin.World.Update] in place of the time that has passed. It is up to 5%
// more or less, which keeps the client in step. Without it the client skips ticks now and then, and is corrected.
func (c *Client) Pace(elapsed time.Duration) time.Duration {
	return time.Duration(float64(elapsed) * (1 + c.pace))
}

func (c *clock) start(serverTick int) {
	c.tick, c.newest, c.seen = serverTick+c.ticks(firstLead), serverTick, float64(serverTick)
	c.first = c.tick + 1
}

func (c *clock) advance() {
	c.tick, c.gained, c.seen = c.tick+1, c.gained+c.pace, c.seen+1/(1+c.pace)
}

// hear takes the tick of a snapshot that is newer than all before.
func (c *clock) hear(tick int) {
	const trust = 0.05 // in one snapshot's timing
	c.newest = tick
	if off := float64(tick) - c.seen; math.Abs(off) > float64(c.ticks(mostSlack)+c.interval) {
		c.seen += off
	} else {
		c.seen += trust * off
	}
}

// view returns the tick at which the others are shown: late enough that one lost snapshot leaves no gap.
func (c *clock) view() float64 { return c.seen - float64(2*c.interval+1) }

// steer takes a report, and says whether it has set the clock.
func (c *clock) steer(r wire.Report) (jumped bool) {
	if !r.Heard || r.Epoch != c.epoch {
		return false
	}
	if len(c.reports) >= paceSpan*snapshotRate {
		c.reports = slices.Delete(c.reports, 0, 1)
	}
	c.reports = append(c.reports, earliness{float64(r.Worst) - c.gained, float64(r.Best) - c.gained})
	const recent = jumpSpan * snapshotRate
	wanted, slack := float64(c.ticks(margin)), float64(c.ticks(mostSlack))
	all, last := c.over(len(c.reports)), c.over(recent)
	switch {
	case !c.settled, len(c.reports) >= recent && last.best < 0:
		c.set(wanted + 1 - last.best)
	case len(c.reports) >= recent && last.worst > wanted+slack:
		c.set(wanted + 1 - last.worst)
	default:
		const gain = 0.02 // of pace, for each tick that it is out
		behind := min(wanted-all.worst, wanted+slack-last.best)
		if behind < 0 {
			behind = min(behind+1, 0) // a tick of jitter is no reason to slow down
		}
		c.pace = min(max(gain*behind, -mostPace), mostPace)
		return false
	}
	return true
}

// over returns the extremes of the last reports, as they would be now.
func (c *clock) over(count int) earliness {
	e := earliness{math.Inf(1), math.Inf(-1)}
	for _, r := range c.reports[max(len(c.reports)-count, 0):] {
		e = earliness{min(e.worst, r.worst+c.gained), max(e.best, r.best+c.gained)}
	}
	return e
}

func (c *clock) set(ahead float64) {
	c.tick = min(max(c.tick+int(math.Round(ahead)), c.newest), c.newest+2*c.second)
	c.epoch, c.first, c.reports, c.pace, c.settled = c.epoch+1, c.tick+1, c.reports[:0], 0, true
}
