package sim

import "slices"

// Lists that are filled anew in every tick.

func emptied[T any](list []T) []T {
	clear(list)
	return list[:0]
}

func resized[T any](list []T, size int) []T { return slices.Grow(list[:0], size)[:size] }

// roomy returns a list with room for one more. It doubles, since append's small steps would leave four times a long list as garbage.
func roomy[T any](list []T) []T {
	if len(list) < cap(list) {
		return list
	}
	return slices.Grow(list, len(list)+1)
}
