package cluster

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"sync"
	"unicode/utf8"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"xcluster.dev/function-xcluster/api/v1alpha1"
)

// A response holds each pool's text four times during a replacement (resource and record, two generations),
// and Crossplane accepts 4 MiB.
const (
	// MaxSpecBytes bounds the text of a spec.
	MaxSpecBytes = 192 << 10
	// MaxRepeatedBytes bounds the tags and default labels, counted once for each pool.
	MaxRepeatedBytes = 320 << 10
)

// bounds is the part of an OpenAPI schema that limits values. Types and unknown fields are the decoder's job.
// The API server's validator does the same, but needs the spec as Go maps and costs more than the rest of a call.
type bounds struct {
	Properties           map[string]*bounds `json:"properties"`
	AdditionalProperties *bounds            `json:"additionalProperties"`
	Items                *bounds            `json:"items"`
	Enum                 []string           `json:"enum"`
	Pattern              *regexp.Regexp     `json:"pattern"`
	Minimum              *float64           `json:"minimum"`
	Maximum              *float64           `json:"maximum"`
	MinLength            int                `json:"minLength"`
	MaxLength            int                `json:"maxLength"`
	MinItems             int                `json:"minItems"`
	MaxItems             int                `json:"maxItems"`
	MaxProperties        int                `json:"maxProperties"`
	Freeform             bool               `json:"x-kubernetes-preserve-unknown-fields"`
}

var specBounds = sync.OnceValue(func() *bounds {
	root := &bounds{}
	if err := json.Unmarshal(v1alpha1.SpecSchema, root); err != nil {
		panic(fmt.Sprintf("the generated schema is broken: %v", err))
	}
	return root
})

type schemaCheck struct {
	errs      field.ErrorList
	bytes     int
	oversized bool
}

// checkSchema applies the XRD's limits. A spec is oversized when a list, a map or all its text is too long.
func checkSchema(spec *structpb.Value) (errs field.ErrorList, oversized bool) {
	check := schemaCheck{}
	check.value(specBounds(), spec, func() *field.Path { return SpecPath })
	if check.bytes > MaxSpecBytes {
		check.refuse(field.Invalid(SpecPath, field.OmitValueType{}, fmt.Sprintf("holds %d bytes of text, and the limit is %d", check.bytes, MaxSpecBytes)))
	}
	return check.errs, check.oversized
}

func (c *schemaCheck) refuse(err *field.Error) {
	c.errs, c.oversized = append(c.errs, err), true
}

// value takes the path as a function so that it is only built for an error.
func (c *schemaCheck) value(b *bounds, v *structpb.Value, path func() *field.Path) {
	switch kind := v.GetKind().(type) {
	case *structpb.Value_StringValue:
		c.bytes += len(kind.StringValue) + 4
		if err := b.checkText(kind.StringValue, path); err != nil {
			c.errs = append(c.errs, err)
		}
	case *structpb.Value_NumberValue:
		if n := kind.NumberValue; b.Minimum != nil && n < *b.Minimum {
			c.errs = append(c.errs, field.Invalid(path(), n, fmt.Sprintf("must be at least %g", *b.Minimum)))
		} else if b.Maximum != nil && n > *b.Maximum {
			c.errs = append(c.errs, field.Invalid(path(), n, fmt.Sprintf("must be at most %g", *b.Maximum)))
		}
	case *structpb.Value_ListValue:
		c.list(b, kind.ListValue.GetValues(), path)
	case *structpb.Value_StructValue:
		c.object(b, kind.StructValue.GetFields(), path)
	}
}

func (b *bounds) checkText(text string, path func() *field.Path) *field.Error {
	switch {
	case b.MaxLength > 0 && len(text) > b.MaxLength && utf8.RuneCountInString(text) > b.MaxLength:
		return field.TooLong(path(), "", b.MaxLength)
	case len(text) < b.MinLength:
		return field.Required(path(), "must not be empty")
	case b.Enum != nil && !slices.Contains(b.Enum, text):
		return field.NotSupported(path(), text, b.Enum)
	case b.Pattern != nil && !b.Pattern.MatchString(text):
		return field.Invalid(path(), text, "must match "+b.Pattern.String())
	}
	return nil
}

func (c *schemaCheck) list(b *bounds, items []*structpb.Value, path func() *field.Path) {
	if b.MaxItems > 0 && len(items) > b.MaxItems {
		c.refuse(field.TooMany(path(), len(items), b.MaxItems))
		return
	}
	if len(items) < b.MinItems {
		c.errs = append(c.errs, field.Required(path(), fmt.Sprintf("must have at least %d", b.MinItems)))
	}
	if itemBounds := b.child(b.Items); itemBounds != nil {
		for i, item := range items {
			c.bytes++
			c.value(itemBounds, item, func() *field.Path { return path().Index(i) })
		}
	}
}

func (c *schemaCheck) object(b *bounds, fields map[string]*structpb.Value, path func() *field.Path) {
	if b.MaxProperties > 0 && len(fields) > b.MaxProperties {
		c.refuse(field.TooMany(path(), len(fields), b.MaxProperties))
		return
	}
	for name, value := range fields {
		if property := b.Properties[name]; property != nil {
			c.value(property, value, func() *field.Path { return path().Child(name) })
		} else if entry := b.child(b.AdditionalProperties); entry != nil {
			c.bytes += len(name) + 4
			c.value(entry, value, func() *field.Path { return path().Key(name) })
		}
	}
}

var freeform = &bounds{Freeform: true}

// child is the bounds of an item or an entry. Below an override, anything counts towards the spec's size.
func (b *bounds) child(declared *bounds) *bounds {
	if b.Freeform {
		return freeform
	}
	return declared
}
