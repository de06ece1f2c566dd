package wire

import (
	"bytes"
	"math"
	"reflect"
	"testing"

	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/internal/geom"
)

func someInput() *Input {
	walk := Command{Move: Direction(geom.Vec{X: 3, Z: 4}), Sprint: true}
	return &Input{Epoch: 1, Tick: 900, Acked: 888, Earlier: 0xfffd, Commands: []Command{walk, walk, walk, {Press: true, Face: geom.Vec{Z: -1}, Buttons: 1 << 31}}}
}

func someSnapshot() (head Snapshot, samples []Sample, data []byte) {
	head = Snapshot{Tick: 903, Report: Report{true, 1, -2, 3}, Own: Own{7, []byte{1, 2}}, Origin: geom.Vec{X: 10000}}
	samples = []Sample{
		{ID: 8, Kind: Character, Motion: Motion{Pose: geom.Pose{Pos: geom.Vec{X: 10003.25, Z: -7}, Rot: geom.Turn(geom.Vec{Y: 2})}, Velocity: geom.Vec{X: 5}, Ground: motor.Grounded}},
		{ID: 9, Kind: Character, Motion: Motion{Frame: 11, Pose: geom.Pose{Rot: geom.Turn(geom.Vec{X: 1})}, Belt: geom.Vec{Z: 1}, Mode: motor.Mantling, Crouching: true}},
		{ID: 10, Kind: Dynamic, Motion: Motion{Pose: geom.Pose{Pos: geom.Vec{Y: 0.1}, Rot: geom.Turn(geom.Vec{Z: -3})}, Spin: geom.Vec{Y: 9}}},
		{ID: 11, Kind: Kinematic, State: []byte{3}},
	}
	data = head.Append(nil)
	for i := range samples {
		data = head.AppendSample(data, &samples[i])
	}
	return head, samples, data
}

func someMessages() []Message {
	return []Message{
		&Hello{Version, 1 << 60, "Zoë"}, &Game{bytes.Repeat([]byte{5}, MaxGame)}, &Welcome{12, Own{3, []byte{4}}, true}, &Spawn{3, 2, []byte("cart")}, &Despawn{3},
		&Status{ID: 4, Gone: true, Cut: 2}, &Status{ID: 4, Tick: 9, Sample: Sample{ID: 4, Kind: Kinematic, State: []byte{1}}}, &Voxels{2, make([]byte, 3*MaxFrame)},
	}
}

func TestInputComesBackExactly(t *testing.T) {
	var got Input
	data := someInput().Append(nil)
	if err := got.Read(data); err != nil || !reflect.DeepEqual(&got, someInput()) || len(data) > 30 {
		t.Errorf("%d bytes give %+v and %v", len(data), got, err)
	}
	if move := got.Commands[0].Move; move.Sub(geom.Vec{X: 0.6, Z: 0.8}).Len() > 2e-4 || Direction(move) != move || geom.From32(move.Narrow()) != move {
		t.Errorf("the move is %v", move)
	}
	for size := range data {
		if got.Read(data[:size]) == nil {
			t.Errorf("its first %d bytes are taken for whole", size)
		}
	}
}

func TestASnapshotComesBackWithinItsPrecision(t *testing.T) {
	head, samples, data := someSnapshot()
	gotHead, got, err := ReadSnapshot(data, nil)
	if err != nil || !reflect.DeepEqual(gotHead, head) || len(got) != len(samples) {
		t.Fatalf("it gives %+v, %d samples and %v", gotHead, len(got), err)
	}
	for i, want := range samples {
		if want.Kind != Kinematic && (got[i].Pose.Pos.Sub(want.Pose.Pos).Len() > 2e-4 || math.Abs(got[i].Pose.Rot.Dot(want.Pose.Rot)) < 0.9999) {
			t.Errorf("the pose is %v, want %v", got[i].Pose, want.Pose)
		}
		if got[i].Pose = want.Pose; !reflect.DeepEqual(got[i], want) {
			t.Errorf("the sample is %+v, want %+v", got[i], want)
		}
	}
	if size := len(head.AppendSample(nil, &samples[0])); size > 12 {
		t.Errorf("a character near by takes %d bytes", size)
	}
}

func TestMessagesComeBackFromTheirFrames(t *testing.T) {
	j := Joiner{Most: 4 * MaxFrame}
	for _, want := range someMessages() {
		var got Message
		for _, frame := range Frames(want) {
			var err error
			if got, err = j.Add(frame); err != nil || len(frame) > MaxFrame {
				t.Fatalf("a frame of %d bytes gives %v", len(frame), err)
			}
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("a %T comes back as another", want)
		}
	}
}

func FuzzInput(f *testing.F) {
	f.Add(someInput().Append(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		var in, again Input
		if in.Read(data) != nil {
			return
		}
		if err := again.Read(in.Append(nil)); err != nil || !reflect.DeepEqual(in, again) || len(in.Commands) > MaxCommands {
			t.Errorf("%+v comes back as %+v, with %v", in, again, err)
		}
		for _, c := range in.Commands {
			if !c.Move.Within(1) || !c.Face.Within(1) {
				t.Errorf("a command is %+v", c)
			}
		}
	})
}

func FuzzSnapshot(f *testing.F) {
	_, _, data := someSnapshot()
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		_, samples, err := ReadSnapshot(data, nil)
		for _, s := range samples {
			if err == nil && s.Kind != Kinematic && !(s.Pose.Pos.Within(2*furthest) && s.Velocity.Within(fastest) && math.Abs(s.Pose.Rot.Dot(s.Pose.Rot)-1) < 1e-9) {
				t.Errorf("a sample is %+v", s)
			}
		}
	})
}

func FuzzMessage(f *testing.F) {
	for _, m := range someMessages() {
		if frame := Frames(m)[0]; len(frame) < 100 {
			f.Add(frame)
		}
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		j := Joiner{Most: MaxFrame - 1}
		if m, _ := j.Add(frame); m != nil {
			if again, err := j.Add(Frames(m)[0]); reflect.TypeOf(again) != reflect.TypeOf(m) {
				t.Errorf("%+v comes back as %+v, with %v", m, again, err)
			}
		}
	})
}
