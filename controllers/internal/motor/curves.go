package motor

import "math"

// These stand in for math.Tanh, Exp and Pow, whose last bit depends on the processor.

// tanh returns that of a/b, to three digits.
func tanh(a, b float64) float64 {
	aa, bb := a*a, b*b
	if aa >= 13*bb {
		return 1
	}
	return a * (945*bb*bb + 105*aa*bb + aa*aa) / (b * (945*bb*bb + 420*aa*bb + 15*aa*aa))
}

// decay returns e to the power of -x, for x from 0 up.
func decay(x float64) float64 {
	if x > 700 {
		return 0
	}
	halvings := math.Floor(x / math.Ln2)
	rest, sum := x-halvings*math.Ln2, 1.0
	for term := 16.0; term > 0; term-- {
		sum = 1 - sum*rest/term
	}
	return math.Ldexp(sum, -int(halvings))
}

// power returns a share from 0 to 1, to an exponent from 0 up.
func power(share, exponent float64) float64 {
	if exponent == 0 {
		return 1
	}
	return decay(-exponent * math.Log1p(share-1))
}
