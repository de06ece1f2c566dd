package animate

import (
	"regexp"
	"slices"
	"strings"
)

const noClip = -1

// keywords start the words by which each state's clip is known, best first.
var keywords = [stateCount][]string{
	Idle:   {"idle", "stand", "breath", "survey", "static"},
	Walk:   {"walk"},
	Run:    {"run", "sprint", "jog"},
	Jump:   {"jump", "leap"},
	Fall:   {"fall", "air", "drop"},
	Crouch: {"crouch", "sneak", "duck", "crawl"},
	Climb:  {"climb", "ladder"},
	Swim:   {"swim", "tread"},
	Hang:   {"hang"},
	Mantle: {"mantle", "vault", "clamber"},
}

// standIns are the states whose clips will do when a state has none.
// After them come the clips for idling, walking and running.
var standIns = [stateCount][]State{
	Walk:   {Run},
	Run:    {Walk},
	Jump:   {Fall},
	Fall:   {Jump},
	Climb:  {Walk, Run},
	Swim:   {Walk, Run},
	Hang:   {Climb, Fall, Jump},
	Mantle: {Climb, Jump, Walk, Run},
}

// word finds the words of names like "Armature|Run_Fast", "walkCycle" and "IDLE".
var word = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+`)

func words(name string) []string {
	found := word.FindAllString(name, -1)
	for i := range found {
		found[i] = strings.ToLower(found[i])
	}
	return found
}

// mentions returns the place of the first prefix that starts one of the words, or -1.
func mentions(words []string, prefixes ...string) int {
	return slices.IndexFunc(prefixes, func(prefix string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return strings.HasPrefix(w, prefix) })
	})
}

// guess returns the clip whose name says the state most plainly, or noClip.
func guess(state State, names []string) int {
	best, least := noClip, 0
	for i, name := range names {
		if doubt, ok := doubtOf(state, words(name)); ok && (best == noClip || doubt < least) {
			best, least = i, doubt
		}
	}
	return best
}

func doubtOf(state State, words []string) (doubt int, ok bool) {
	rank := mentions(words, keywords[state]...)
	if rank < 0 || mentions(words, "death", "die", "dying", "dead") >= 0 {
		return 0, false
	}
	// "Crouch_Idle" and "RunJump" belong to the later of the states they name.
	for _, later := range keywords[max(state+1, Jump):] {
		if mentions(words, later...) >= 0 {
			return 0, false
		}
	}
	doubt = 2*rank + len(words)
	if mentions(words, "back", "left", "right", "strafe", "turn", "land", "stop", "end", "enter", "exit") >= 0 {
		doubt += 20
	}
	return doubt, true
}

// exactly returns the clip of that name, in other letter case if need be, or noClip.
func exactly(name string, names []string) int {
	if index := slices.Index(names, name); index >= 0 {
		return index
	}
	return slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(name, other) })
}

// chooseClips returns each state's own clip, or noClip.
func chooseClips(names []string, chosen map[State]string) (clips [stateCount]int) {
	for state := range State(stateCount) {
		if name := chosen[state]; name != "" {
			clips[state] = exactly(name, names)
		} else {
			clips[state] = guess(state, names)
		}
	}
	// A figure that comes with a single clip of no telling name mostly walks in it.
	if len(names) == 1 && slices.Max(clips[:]) == noClip {
		clips[Walk] = 0
	}
	return clips
}
