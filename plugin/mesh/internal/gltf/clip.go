package gltf

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"
	"github.com/surefoot-go/surefoot/plugin/mesh"
)

// keyCache holds the lists that channels share, by accessor.
type keyCache struct {
	times  map[int][]float32
	values map[int][]mgl32.Vec4
}

func (r *reader) readClips() error {
	for i, source := range r.doc.Animations {
		if source == nil {
			return damaged("animation %d is null", i)
		}
		clip := mesh.Clip{Name: source.Name}
		if clip.Name == "" {
			clip.Name = fmt.Sprint("clip", i)
		}
		for _, channel := range source.Channels {
			if err := r.addChannel(&clip, source, channel); err != nil {
				return fmt.Errorf("clip %.60q: %w", clip.Name, err)
			}
		}
		r.model.Clips = append(r.model.Clips, clip)
	}
	return nil
}

// addChannel skips what moves no node of the scene, shape keys among them.
func (r *reader) addChannel(clip *mesh.Clip, animation *gltf.Animation, source *gltf.AnimationChannel) error {
	if source == nil || source.Target.Node == nil || source.Target.Path == gltf.TRSWeights {
		return nil
	}
	if _, err := entry(r.doc.Nodes, *source.Target.Node, "node"); err != nil || r.placed[*source.Target.Node] == none {
		return err
	}
	sampler, err := entry(animation.Samplers, source.Sampler, "sampler")
	if err != nil {
		return err
	}
	channel, width := newChannel(source.Target.Path, sampler.Interpolation)
	channel.Node = r.placed[*source.Target.Node]
	if channel.Times, err = once(&r.keys.times, sampler.Input, r.readTimes); err != nil {
		return err
	}
	if _, err := r.accessor(sampler.Output, width); err != nil {
		return err
	}
	if channel.Values, err = once(&r.keys.values, sampler.Output, r.readValues); err != nil {
		return err
	}
	if len(channel.Times) > 0 {
		clip.Duration = max(clip.Duration, float64(channel.Times[len(channel.Times)-1]))
		clip.Channels = append(clip.Channels, channel)
	}
	return nil
}

// newChannel also returns how many numbers each of its values has.
func newChannel(path gltf.TRSProperty, interpolation gltf.Interpolation) (channel mesh.Channel, width int) {
	switch interpolation {
	case gltf.InterpolationStep:
		channel.Interpolation = mesh.Step
	case gltf.InterpolationCubicSpline:
		channel.Interpolation = mesh.Cubic
	}
	switch path {
	case gltf.TRSRotation:
		channel.Property = mesh.Rotation
		return channel, 4
	case gltf.TRSScale:
		channel.Property = mesh.Scale
	}
	return channel, 3
}

func (r *reader) readTimes(index int) ([]float32, error) {
	list, err := r.accessor(index, 1)
	if err != nil {
		return nil, err
	}
	if err := r.spend(list.count); err != nil {
		return nil, err
	}
	times := make([]float32, list.count)
	for i := range times {
		time := list.at(i)[0]
		if times[i] = float32(time); !finite(time) || i > 0 && times[i] < times[i-1] {
			return nil, damaged("the times in accessor %d do not rise", index)
		}
	}
	return times, nil
}

func (r *reader) readValues(index int) ([]mgl32.Vec4, error) {
	list := r.accessors[index]
	if err := r.spend(list.count); err != nil {
		return nil, err
	}
	values := make([]mgl32.Vec4, list.count)
	for i := range values {
		v := list.at(i)
		if !finite(v[:]...) {
			return nil, damaged("key %d in accessor %d is not a number", i, index)
		}
		values[i] = mgl32.Vec4{float32(v[0]), float32(v[1]), float32(v[2]), float32(v[3])}
	}
	return values, nil
}
