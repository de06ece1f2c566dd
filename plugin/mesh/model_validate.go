package mesh

import (
	"errors"
	"fmt"
	"slices"
)

// Validate reports why the model cannot be used: it is empty or past a limit,
// an index points at nothing, or lists that belong together differ in length.
// A model that was read from a file has passed it.
func (m *Model) Validate() error {
	if m == nil {
		return errors.New("the model is nil")
	}
	if err := m.validateSize(); err != nil {
		return err
	}
	checked := map[any]bool{} // the parts and skins, which nodes share
	for i, node := range m.Nodes {
		if err := m.validateNode(i, checked); err != nil {
			return fmt.Errorf("node %d %q: %w", i, node.Name, err)
		}
	}
	for _, clip := range m.Clips {
		for _, channel := range clip.Channels {
			if err := channel.validate(len(m.Nodes)); err != nil {
				return fmt.Errorf("clip %q: %w", clip.Name, err)
			}
		}
	}
	return nil
}

func (m *Model) validateNode(index int, checked map[any]bool) error {
	node := &m.Nodes[index]
	if node.Parent < -1 || node.Parent >= index {
		return fmt.Errorf("its parent is %d: it must be an earlier node, or -1", node.Parent)
	}
	if node.Skin != nil && !checked[node.Skin] {
		checked[node.Skin] = true
		if err := node.Skin.validate(len(m.Nodes)); err != nil {
			return err
		}
	}
	for _, part := range node.Parts {
		if !checked[part] {
			checked[part] = true
			if err := part.validate(); err != nil {
				return err
			}
		}
		if node.Skin == nil {
			continue
		}
		for _, joints := range part.Joints {
			if last := int(slices.Max(joints[:])); last >= len(node.Skin.Joints) {
				return fmt.Errorf("a vertex follows joint %d, but its skin has %d joints", last, len(node.Skin.Joints))
			}
		}
	}
	return nil
}

func (s *Skin) validate(nodes int) error {
	if len(s.InverseBinds) != len(s.Joints) {
		return fmt.Errorf("its skin has %d joints but %d inverse binds", len(s.Joints), len(s.InverseBinds))
	}
	for _, joint := range s.Joints {
		if joint < 0 || joint >= nodes {
			return fmt.Errorf("its skin uses node %d, but there are %d nodes", joint, nodes)
		}
	}
	return nil
}

func (p *Part) validate() error {
	if p == nil {
		return errors.New("a part is nil")
	}
	for _, length := range []int{len(p.Normals), len(p.UVs), len(p.Colors), len(p.Alphas), len(p.Joints)} {
		if length != 0 && length != len(p.Vertices) {
			return fmt.Errorf("a part has %d vertices, but one of its lists has %d entries", len(p.Vertices), length)
		}
	}
	if len(p.Weights) != len(p.Joints) {
		return fmt.Errorf("a part has joints for %d vertices but weights for %d", len(p.Joints), len(p.Weights))
	}
	if joints := p.followedJoints(); joints > maxJoints {
		return fmt.Errorf("a mesh follows %d joints, past the limit of %d: split it, or export fewer bones", joints, maxJoints)
	}
	return p.Mesh.Validate()
}

func (p *Part) followedJoints() int {
	followed := map[uint16]bool{}
	for i, four := range p.Joints {
		for k, joint := range four {
			if p.Weights[i][k] != 0 {
				followed[joint] = true
			}
		}
	}
	return len(followed)
}

func (c *Channel) validate(nodes int) error {
	values := len(c.Times)
	if c.Interpolation == Cubic {
		values *= 3
	}
	switch {
	case c.Node < 0 || c.Node >= nodes:
		return fmt.Errorf("it moves node %d, but there are %d nodes", c.Node, nodes)
	case c.Property > Scale || c.Interpolation > Cubic:
		return errors.New("a channel's property or interpolation is unknown")
	case values == 0 || len(c.Values) != values:
		return fmt.Errorf("a channel has %d values for %d times", len(c.Values), len(c.Times))
	}
	return nil
}
