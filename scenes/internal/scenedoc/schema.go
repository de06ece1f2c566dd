package scenedoc

import (
	"bytes"
	"encoding/json"
	"reflect"
)

type schema = map[string]any

// Schema returns the format's JSON Schema (draft 7, which editors know best). It
// takes keys and fixed words only in their own letter case.
func Schema() []byte {
	f, root := theFormat(), reflect.TypeFor[Document]()
	definitions := schema{}
	for t, o := range f {
		if t != root {
			definitions[o.name] = f.objectSchema(o)
		}
	}
	f.relaxForPrefabs(definitions)
	top := f.objectSchema(f[root])
	top["$schema"], top["title"], top["definitions"] = "http://json-schema.org/draft-07/schema#", "Surefoot scene", definitions
	// Visual Studio Code reads these two, and then flags neither.
	top["allowComments"], top["allowTrailingCommas"] = true, true

	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(top); err != nil {
		panic(err) // only a malformed tag can cause it
	}
	return text.Bytes()
}

// relaxForPrefabs requires the keys of a node's parts only where no prefab can give them.
func (f format) relaxForPrefabs(definitions schema) {
	parts := schema{}
	for _, k := range f[nodeType].keys {
		if k.typ.Kind() != reflect.Pointer || f[k.typ.Elem()] == nil {
			continue
		}
		part := definitions[f[k.typ.Elem()].name].(schema)
		if forms, hasShort := part["anyOf"].([]schema); hasShort {
			part = forms[1]
		}
		if required, found := part["required"]; found {
			parts[k.name] = schema{"required": required}
			delete(part, "required")
		}
	}
	node := definitions[f[nodeType].name].(schema)
	node["if"], node["else"] = schema{"required": []string{"prefab"}}, schema{"properties": parts}
}

func (f format) objectSchema(o *object) schema {
	properties, required := schema{}, []string{}
	for _, k := range o.keys {
		s := f.valueSchema(k.typ, k)
		if k.need {
			required = append(required, k.name)
		} else {
			s = orNull(s)
		}
		if s["description"] = k.doc; k.only != nil {
			s["description"] = k.doc + " For the type " + listed(k.only) + "."
		}
		if k.def != "" {
			s["default"] = json.RawMessage(k.def)
		}
		properties[k.name] = s
	}
	s := schema{"type": "object", "properties": properties, "additionalProperties": false}
	if len(required) > 0 {
		s["required"] = required
	}
	if o.listed != nil {
		return schema{"anyOf": []schema{f.valueSchema(o.short.typ, o.short), s, f.valueSchema(o.listed.typ, o.listed)}}
	}
	if o.short != nil {
		return schema{"anyOf": []schema{f.valueSchema(o.short.typ, o.short), s}}
	}
	return s
}

func orNull(s schema) schema {
	if kind, plain := s["type"].(string); plain && s["enum"] == nil {
		s["type"] = []string{kind, "null"}
		return s
	}
	return schema{"anyOf": []schema{s, {"type": "null"}}}
}

func (f format) valueSchema(t reflect.Type, k *key) schema {
	t = writtenAs(t)
	switch {
	case t == colorType:
		return schema{"type": "string", "format": "color-hex", "pattern": "^#([0-9a-fA-F]{3}){1,2}$"}
	case f[t] != nil:
		return schema{"$ref": "#/definitions/" + f[t].name}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return f.valueSchema(t.Elem(), k)
	case reflect.Slice:
		if k.table {
			return schema{"type": "object", "additionalProperties": f.valueSchema(t.Elem(), k), "maxProperties": k.most}
		}
		return schema{"type": "array", "items": f.valueSchema(t.Elem(), k), "maxItems": k.most}
	case reflect.Array:
		return schema{"type": "array", "items": f.valueSchema(t.Elem(), k), "minItems": t.Len(), "maxItems": t.Len()}
	case reflect.Bool:
		return schema{"type": "boolean"}
	case reflect.String:
		if k.words != nil {
			return schema{"type": "string", "enum": k.words}
		}
		return schema{"type": "string", "maxLength": maxText}
	case reflect.Float64:
		return k.numberSchema("number")
	}
	return k.numberSchema("integer")
}

func (k *key) numberSchema(kind string) schema {
	if k.aboveLow {
		return schema{"type": kind, "exclusiveMinimum": k.low, "maximum": k.high}
	}
	return schema{"type": kind, "minimum": k.low, "maximum": k.high}
}
