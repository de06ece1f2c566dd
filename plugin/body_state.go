package plugin

// Save appends the state of a moving body to dst: its pose, its velocities, its force and its path.
func (b *Body) Save(dst []byte) []byte { return b.link.Save(dst, nil) }

// Load takes what Save wrote, for this body or another of its type. Bytes that it cannot use get an error and change nothing.
func (b *Body) Load(state []byte) error { return b.link.Replay(state, nil, 0, nil) }
