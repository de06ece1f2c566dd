// Package nativeheap measures the C heap, which Go's own statistics leave out, so that tests can find leaks.
package nativeheap

/*
#include <stdlib.h>

#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
#include <malloc.h>
static long long in_use(void) {
    struct mallinfo2 info = mallinfo2();
    return (long long)(info.uordblks + info.hblkhd);
}
#else
static long long in_use(void) { return -1; }
#endif
*/
import "C"

// InUse returns how much malloc has handed out and not got back. ok is false
// where that is unknown: anywhere but on glibc 2.33 or later.
func InUse() (bytes int, ok bool) {
	used := int(C.in_use())
	return max(used, 0), used > 0
}
