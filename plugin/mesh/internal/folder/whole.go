package folder

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
)

// whole reports whether a picture with a sound header goes on to its end.
func whole(format string, data []byte) bool {
	switch size := uint64(len(data)); format {
	case "png":
		return wholePNG(data)
	case "jpeg":
		return wholeJPEG(data)
	case "webp":
		return size >= 8+uint64(binary.LittleEndian.Uint32(data[4:]))
	case "bmp":
		return size >= uint64(binary.LittleEndian.Uint32(data[2:]))
	}
	return true
}

// wholePNG checks each chunk's sum, up to the closing one.
func wholePNG(data []byte) bool {
	const signature, frame = 8, 12 // bytes; a chunk's frame is its length, type and sum
	for rest := data[signature:]; len(rest) >= frame; {
		length := uint64(binary.BigEndian.Uint32(rest))
		if length > uint64(len(rest)-frame) {
			return false
		}
		typeAndData := rest[4 : 8+length]
		if crc32.ChecksumIEEE(typeAndData) != binary.BigEndian.Uint32(rest[8+length:]) {
			return false
		}
		if bytes.HasPrefix(typeAndData, []byte("IEND")) {
			return true
		}
		rest = rest[frame+length:]
	}
	return false
}

// wholeJPEG looks for the closing marker after the first scan. It steps over
// the segments before that, since a thumbnail in one has markers of its own.
func wholeJPEG(data []byte) bool {
	const startOfScan, endOfImage = "\xff\xda", "\xff\xd9"
	rest := data[2:]
	for len(rest) >= 4 && !bytes.HasPrefix(rest, []byte(startOfScan)) {
		skip := 1 // padding
		if rest[0] == 0xff && rest[1] != 0xff && rest[1] != 0 {
			skip = 2 + int(binary.BigEndian.Uint16(rest[2:]))
		}
		rest = rest[min(skip, len(rest)):]
	}
	return bytes.Contains(rest, []byte(endOfImage))
}
