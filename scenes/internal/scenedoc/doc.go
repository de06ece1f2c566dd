// Package scenedoc is the scene document: it reads, validates and edits the
// JSON text of a scene, and loads the files that the text names.
//
// The struct tags of [Document] and the types under it are the one description
// of the format. Reading, defaults, writing and the JSON Schema all follow them:
//
//	key    the JSON key; a field without one is not part of the format
//	doc    the description, with the unit
//	def    the default, as JSON
//	range  "low,high" for every number in the value; "(low" leaves low out
//	words  the fixed words that a string may be, separated by |
//	need   "yes" for a key that must be given
//	only   the words of the object's "type" that the key goes with
//	most   the most items of a list or table
//	short  "yes" for the key that a bare string sets, in place of the object; "list" for that of a bare list
//
// A pointer field is nil when its key is absent. A slice of structs whose Name
// field has no key is a table: a JSON object from names to values, in file order.
package scenedoc
