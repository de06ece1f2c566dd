package gltf

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/qmuntal/gltf"
	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/plugin/mesh"
)

// Each JSON object and value takes far more memory than text.
const (
	maxObjects    = 4_000_000
	maxJSONValues = 30_000_000
)

// parse returns the document, and the buffer that a GLB holds.
func parse(data []byte) (doc *gltf.Document, buffer []byte, err error) {
	if bytes.HasPrefix(data, []byte("glTF")) {
		if data, buffer, err = splitGLB(data); err != nil {
			return nil, nil, err
		}
	}
	text, err := files.Text(data)
	if err != nil {
		return nil, nil, err
	}
	if text = bytes.TrimRight(text, " \t\r\n\x00\x1a"); len(text) == 0 {
		return nil, nil, errors.New("the file is empty: export it again")
	}
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return nil, nil, errors.New("this is neither glTF nor GLB: export the model as glTF 2.0")
	}
	if err := checkLists(text); err != nil {
		return nil, nil, err
	}
	doc = new(gltf.Document)
	err = json.Unmarshal(text, doc)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && strings.HasPrefix(wrong.Value, "number ") {
		doc = new(gltf.Document)
		err = json.Unmarshal(plainIntegers(text), doc)
	}
	if err != nil {
		return nil, nil, explainJSON(text, err)
	}
	return doc, buffer, nil
}

func splitGLB(data []byte) (text, buffer []byte, err error) {
	const header, chunkHeader = 12, 8
	if len(data) < header+chunkHeader {
		return nil, nil, damaged("it is cut off after %d bytes", len(data))
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, fmt.Errorf("it is GLB version %d: export it as glTF 2.0", version)
	}
	length := int64(binary.LittleEndian.Uint32(data[8:]))
	if length > int64(len(data)) {
		return nil, nil, damaged("it is cut off after %d of its %d bytes", len(data), length)
	}
	for rest := data[header:max(length, header)]; len(rest) >= chunkHeader; {
		size, kind := int64(binary.LittleEndian.Uint32(rest)), string(rest[4:chunkHeader])
		if rest = rest[chunkHeader:]; size > int64(len(rest)) {
			return nil, nil, damaged("a chunk claims %d bytes where %d are left", size, len(rest))
		}
		if kind == "JSON" && text == nil {
			text = rest[:size]
		} else if kind == "BIN\x00" && buffer == nil {
			buffer = rest[:size]
		}
		rest = rest[size:]
	}
	if text == nil {
		return nil, nil, damaged("it has no JSON chunk")
	}
	return text, buffer, nil
}

// checkLists refuses a document that would be too large to hold, by a count
// that allocates nothing.
func checkLists(text []byte) error {
	var depth, objects, values, entries int
	var key []byte
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			end := stringEnd(text, i)
			if depth == 1 {
				key, entries = text[i:end], 1
			}
			i = end - 1
		case '{':
			depth, objects = depth+1, objects+1
		case '[':
			depth++
		case '}', ']':
			depth--
		case ',':
			if values++; depth == 2 {
				entries++
			}
		}
		if entries > mesh.MaxNodes {
			return fmt.Errorf("its list %.40q is past the limit of %d entries: join some objects", bytes.Trim(key, `"`), mesh.MaxNodes)
		}
	}
	if objects > maxObjects || values > maxJSONValues {
		return fmt.Errorf("it is past the limit of %d JSON objects or %d values: join some objects", maxObjects, maxJSONValues)
	}
	return nil
}

// stringEnd returns the place after the JSON string that opens at start.
func stringEnd(text []byte, start int) int {
	i := start + 1
	for ; i < len(text) && text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return min(i+1, len(text))
}

// plainIntegers rewrites numbers such as 3.0 and 3e0 in valid JSON as 3: glTF
// allows them for an integer, and encoding/json does not.
func plainIntegers(text []byte) []byte {
	plain := make([]byte, 0, len(text))
	for start, end := 0, 0; start < len(text); start = end {
		if end = start + 1; text[start] == '"' {
			end = stringEnd(text, start)
		} else if text[start]-'0' < 10 {
			end = len(text) - len(bytes.TrimLeft(text[start:], "0123456789.eE+-"))
			if x, err := strconv.ParseFloat(string(text[start:end]), 64); err == nil && x < 1<<53 && x == math.Trunc(x) {
				plain = strconv.AppendInt(plain, int64(x), 10)
				continue
			}
		}
		plain = append(plain, text[start:end]...)
	}
	return plain
}

func explainJSON(text []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if strings.HasPrefix(syntax.Error(), "unexpected end") {
			return damaged("its JSON is cut off")
		}
		return damaged("line %d of its JSON: %v", bytes.Count(text[:min(syntax.Offset, int64(len(text)))], []byte("\n"))+1, err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Value == "object" && !strings.Contains(wrong.Field, ".") {
			return fmt.Errorf("%q is an object, as in glTF 1.0: export it as glTF 2.0", wrong.Field)
		}
		return damaged("%.80q cannot be a JSON %.40s", wrong.Field, wrong.Value)
	}
	return damaged("%.100q", err)
}

// extension reads the named extension into a value, if it is there and fits.
func extension(all gltf.Extensions, name string, into any) bool {
	if all[name] == nil {
		return false
	}
	// The value is raw JSON, or a struct if the program registered one.
	text, err := json.Marshal(all[name])
	return err == nil && json.Unmarshal(text, into) == nil
}
