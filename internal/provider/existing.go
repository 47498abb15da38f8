package provider

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"xcluster.dev/function-xcluster/internal/rollout"
	"xcluster.dev/function-xcluster/internal/wire"
)

// An Existing is a managed resource from a user's file.
type Existing struct {
	*Object
	// Asked is its forProvider over its initProvider, and Values is its atProvider over that. Both have today's shape.
	Asked, Values *structpb.Struct
	// Config is its ProviderConfig, if that is among the files.
	Config *Object
	// Supplied are the values from the command line, by field. Region stands in where no other is found.
	Supplied map[string]string
	Region   string

	// Needed are the fields that were asked for, and Flaws what is wrong with them.
	Needed []string
	Flaws  []Flaw
	// Notes are for the user.
	Notes []string
}

// A Flaw is a field that an import cannot do without, and cannot read.
type Flaw struct {
	Field, Problem string
	// Remedy is empty where the file itself has to change.
	Remedy Remedy
}

const missing = "is needed, and neither the spec nor the status has it"

// A Remedy is the flag that supplies a value.
type Remedy string

// The remedies.
const (
	BySet    Remedy = "--set"
	ByRegion Remedy = "--region"
)

// Value is the value at a dotted path, or nil.
func (e *Existing) Value(path string) *structpb.Value {
	return wire.Get(e.Values, strings.Split(path, ".")...)
}

// Field is the string at a dotted path, or "".
func (e *Existing) Field(path string) string { return e.Value(path).GetStringValue() }

// Block is the object in a field, or all values for "".
func (e *Existing) Block(name string) *structpb.Struct {
	if name == "" {
		return e.Values
	}
	return e.Value(name).GetStructValue()
}

// Put sets the value at a dotted path.
func (e *Existing) Put(path string, value any) {
	wire.Set(e.Values, wire.Value(value), strings.Split(path, ".")...)
}

// Assume gives a field a text, unless it has one.
func (e *Existing) Assume(path, text string) {
	if text != "" && e.Field(path) == "" {
		e.Put(path, text)
	}
}

// ExternalName is the annotation's value, or "".
func (e *Existing) ExternalName() string { return e.Annotation(ExternalNameAnnotation) }

// CloudName is for a kind whose external name defaults to the resource's name.
func (e *Existing) CloudName() string { return cmp.Or(e.ExternalName(), e.Name()) }

// Need takes a field from the command line if it is there, and records a flaw if it is nowhere.
func (e *Existing) Need(path string, kind rollout.ValueType) {
	e.NeedBecause(path, kind, missing)
}

// NeedBecause is Need with its own account of what is missing.
func (e *Existing) NeedBecause(path string, kind rollout.ValueType, problem string) {
	if slices.Contains(e.Needed, path) {
		return
	}
	e.Needed = append(e.Needed, path)
	text, supplied := e.Supplied[path]
	number, err := strconv.Atoi(text)
	switch {
	case !supplied && (e.Value(path) == nil || wire.JSON(e.Value(path)) == `""`):
		e.Flaws = append(e.Flaws, Flaw{path, problem, BySet})
	case !supplied:
	case kind == rollout.Texts:
		e.Put(path, strings.Split(text, ","))
	case kind == rollout.Text:
		e.Put(path, text)
	case err != nil:
		e.Flaws = append(e.Flaws, Flaw{path, "must be a whole number, not " + strconv.Quote(text), BySet})
	default:
		e.Put(path, number)
	}
}

// NeedText is Need for a string, which it returns.
func (e *Existing) NeedText(path string) string {
	e.Need(path, rollout.Text)
	return e.Field(path)
}

// NeedRegion returns the region in a field, or else the one that stands in for it.
func (e *Existing) NeedRegion(path, problem string) string {
	if e.Assume(path, e.Region); e.Field(path) == "" {
		e.Flaws = append(e.Flaws, Flaw{path, cmp.Or(problem, missing), ByRegion})
	}
	return e.Field(path)
}

// Read fills a struct from a block, or from all values for "". A field of the wrong type is a flaw: skipping it would import another cluster.
func (e *Existing) Read(into any, block string) {
	from, root := structpb.NewStructValue(e.Values), (*field.Path)(nil)
	if block != "" {
		from, root = e.Value(block), field.NewPath(block)
	}
	if from == nil {
		return
	}
	for _, err := range wire.DecodeStrict(from, into, root) {
		if err.Type == field.ErrorTypeTypeInvalid {
			e.Flaws = append(e.Flaws, Flaw{Field: err.Field, Problem: err.Detail})
		}
	}
}

// TrustInline goes back to what was asked of the pool inside a cluster, where the provider reports another pool in its place.
func (e *Existing) TrustInline(block, nameField string) {
	asked, reported := wire.Get(e.Asked, block, nameField).GetStringValue(), e.Field(block+"."+nameField)
	if asked != "" && asked != reported {
		e.Values.Fields[block] = wire.Object(maps.Clone(wire.Get(e.Asked, block).GetStructValue().GetFields()))
		e.Notes = append(e.Notes, "its status describes the pool "+reported+" in place of "+asked+", so that pool is as the spec asks for it")
	}
}

// In is the path of a field in a block, or the field itself for "".
func In(block, field string) string { return strings.TrimPrefix(block+"."+field, ".") }
