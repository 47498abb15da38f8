// Package wire moves typed Go structs to and from protobuf Structs by their json tags.
// It skips the round trip through JSON text, which would cost more than all the rest of a call.
package wire

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A structField is a field that JSON sees, with those of inlined structs lifted up.
type structField struct {
	name     string
	index    []int
	optional bool
}

var fieldsByType sync.Map

func fieldsOf(t reflect.Type) []structField {
	if cached, ok := fieldsByType.Load(t); ok {
		return cached.([]structField)
	}
	fields := collectFields(t, nil)
	fieldsByType.Store(t, fields)
	return fields
}

func collectFields(t reflect.Type, parent []int) []structField {
	var fields []structField
	for i := range t.NumField() {
		f := t.Field(i)
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		index := append(slices.Clone(parent), i)
		switch {
		case f.Anonymous && name == "":
			fields = append(fields, collectFields(f.Type, index)...)
		case name != "" && name != "-":
			fields = append(fields, structField{name: name, index: index, optional: strings.Contains(options, "omit")})
		}
	}
	return fields
}
