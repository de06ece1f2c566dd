package geom

import "math"

// Hash digests a run of values. It is for telling states apart, not for security.
type Hash uint64

// Word adds 64 bits.
func (h *Hash) Word(w uint64) {
	x := (uint64(*h) ^ w) + 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	*h = Hash(x ^ x>>31)
}

// Floats adds numbers. The two zeros count as one.
func (h *Hash) Floats(values ...float64) {
	for _, x := range values {
		if x == 0 {
			x = 0
		}
		h.Word(math.Float64bits(x))
	}
}

// Vecs adds vectors.
func (h *Hash) Vecs(values ...Vec) {
	for _, v := range values {
		h.Floats(v.X, v.Y, v.Z)
	}
}

// Flags adds up to 64 booleans.
func (h *Hash) Flags(values ...bool) {
	var bits uint64
	for i, set := range values {
		if set {
			bits |= 1 << i
		}
	}
	h.Word(bits)
}
