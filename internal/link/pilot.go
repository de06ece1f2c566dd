package link

// Pilot sets characters' input after all of a tick's hooks, so that it sees what they did in whatever order they were added.
type Pilot struct {
	// Owner is the public type that it stands for.
	Owner any
	Steer func(dt float64)
}
