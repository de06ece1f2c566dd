package animate

import (
	"math"
	"strings"
	"testing"
)

func TestClipsAreFoundByName(t *testing.T) {
	for _, c := range []struct{ names, want string }{ // want is in the order of the states
		{"static idle walk sprint jump fall crouch sit wheelchair-move", "idle walk sprint jump fall crouch - - - -"},
		{"Rig|Crouch_Idle Rig|Idle_Loop Rig|WalkBack Rig|Walk_Fwd_Loop Rig|RunJump Rig|Running Rig|Swim_Idle",
			"Rig|Idle_Loop Rig|Walk_Fwd_Loop Rig|Running Rig|RunJump - Rig|Crouch_Idle - Rig|Swim_Idle - -"},
		{"Survey Walk Run", "Survey Walk Run - - - - - - -"},
		{"IDLE01 Drunk Death_Fall Jump_Land Jump_Start jumpInAir ladderUp Chair", "IDLE01 - - Jump_Start jumpInAir - ladderUp - - -"},
		{"mixamo.com", "- mixamo.com - - - - - - - -"},
		{"Hanging_Idle Idle Vault_Up Climb", "Idle - - - - - Climb - Hanging_Idle Vault_Up"},
		{"open close", "- - - - - - - - - -"},
	} {
		names := strings.Fields(c.names)
		var got []string
		for _, clip := range chooseClips(names, nil) {
			got = append(got, append([]string{"-"}, names...)[clip+1])
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s:\n got %v\nwant %s", c.names, got, c.want)
		}
	}
	if clips := chooseClips([]string{"idle", "Dance"}, map[State]string{Idle: "dance"}); clips[Idle] != 1 {
		t.Errorf("the chosen clip lost to a guess: %v", clips)
	}
}

func TestFadesTakeTheSameTimeAtAnyFrameRate(t *testing.T) {
	for _, frames := range []int{1, 6, 24} {
		m := newMixer([]string{"idle", "walk"}, nil)
		for range frames {
			m.advance(Walk, 0.8, 0, 0.1/float64(frames))
		}
		idle, walk := m.layers[Idle], m.layers[Walk]
		// Half the assumed walking speed plays the clip at half rate.
		if math.Abs(idle.Weight-math.Exp(-1.4))+math.Abs(idle.Weight+walk.Weight-1)+math.Abs(walk.Time-0.05) > 1e-9 {
			t.Errorf("%d frames: %+v, %+v", frames, idle, walk)
		}
	}
}

func TestAJumpPlaysOnceThroughItsFall(t *testing.T) {
	m := newMixer([]string{"idle", "jump"}, nil)
	m.advance(Idle, 0, 0, 5)
	m.advance(Jump, 0, 3, 0.25)
	m.advance(Fall, 0, -3, 0.25)
	if fall := m.layers[Fall]; fall.Clip != 1 || fall.Loop || fall.Time != 0.5 {
		t.Errorf("got %+v", fall)
	}
	if m.advance(Jump, 0, 3, 0.125); m.layers[Jump].Time != 0.125 {
		t.Errorf("a second jump starts at %v", m.layers[Jump].Time)
	}
}
