package netplay

import (
	"slices"

	"github.com/surefoot-go/surefoot/controllers/netplay/internal/wire"
	"github.com/surefoot-go/surefoot/internal/geom"
)

const (
	mostKnots = 32
	// coastTime is how long a thing keeps its velocity past its last sample, in seconds.
	coastTime = 0.25
	// longestWait is the most that a thing which is seldom sent is shown later than the rest, in seconds.
	longestWait = 1
)

// track is the samples of a thing that a client interpolates. It is never empty.
type track struct {
	knots []knot
	// wait is how many ticks later than the rest it is shown, and gap how many have lately passed between its samples.
	wait, gap float64
}

type knot struct {
	tick int
	wire.Motion
}

func (k *knot) rests() bool { return k.Velocity.IsZero() && k.Spin.IsZero() }

func (t *track) last() *knot { return &t.knots[len(t.knots)-1] }

// add takes a sample, and ignores one that has been overtaken.
func (t *track) add(k knot, time timing) {
	switch last := *t.last(); {
	case last.tick < 0:
		t.knots = t.knots[:0]
	case k.tick <= last.tick:
		return
	case !last.rests():
		const memory = 0.8
		t.gap = memory*t.gap + (1-memory)*float64(k.tick-last.tick)
	case k.tick-last.tick > 2*time.interval: // it was not sent because it lay still
		last.tick = k.tick - time.interval
		t.knots = append(t.knots, last)
	}
	if t.knots = append(t.knots, k); len(t.knots) > mostKnots {
		t.knots = slices.Delete(t.knots, 0, len(t.knots)-mostKnots)
	}
}

// advance returns the motion at the next tick of the view, and forgets what lies before.
// guessed says that it is past the last sample.
func (t *track) advance(view float64, time timing) (m wire.Motion, guessed bool) {
	const ease = 0.1 // the share by which its time may run fast or slow
	wanted := min(max(1.5*t.gap-2*float64(time.interval), 0), float64(time.ticks(longestWait)))
	t.wait += min(max(wanted-t.wait, -ease), ease)
	view -= t.wait
	for len(t.knots) > 1 && float64(t.knots[1].tick) <= view {
		t.knots = slices.Delete(t.knots, 0, 1)
	}
	from := &t.knots[0]
	m, seconds := from.Motion, max(view-float64(from.tick), 0)*time.dt
	if len(t.knots) > 1 && t.knots[1].Frame == from.Frame {
		to := &t.knots[1]
		span := float64(to.tick-from.tick) * time.dt
		const climb = 1 // m that steps and pushes may add to what its velocity accounts for
		if to.Pose.Pos.Sub(from.Pose.Pos).Len() > climb+2*span*(from.Velocity.Len()+to.Velocity.Len()) {
			return m, true // a teleport
		}
		share := seconds / span
		m.Pose, m.Velocity, m.Spin = from.Pose.Blend(to.Pose, share), from.Velocity.Lerp(to.Velocity, share), from.Spin.Lerp(to.Spin, share)
		return m, false
	}
	if from.rests() {
		return m, len(t.knots) > 1
	}
	seconds = min(seconds, coastTime)
	m.Pose = displacement{m.Velocity.Scale(seconds), m.Spin.Scale(seconds)}.apply(m.Pose)
	return m, true
}

// restingTrack is that of a thing of which nothing has been heard yet.
func restingTrack(pose geom.Pose) track {
	return track{knots: []knot{{-1, wire.Motion{Pose: pose}}}}
}
