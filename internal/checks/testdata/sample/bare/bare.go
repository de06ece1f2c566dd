package bare

// static int one(void) { return 1; }
import "C"

// Commented is in a file that cgo rewrites.
func Commented() int { return int(C.one()) }

func Bare() {}
