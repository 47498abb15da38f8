// Package schema admits or refuses an object as the Kubernetes API server
// would, given its CRD, using the API server's own libraries.
//
// It is stricter in three ways. An unknown field is always an error, as with
// kubectl's default field validation. A status is validated, not dropped. And
// an update is not ratcheted: an invalid value is refused even if unchanged.
package schema

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
)

// A Validator checks objects of one kind and version. It compiles its schema on
// first use and is safe for concurrent use.
type Validator struct {
	scope    extv1.ResourceScope // Empty when a namespace is optional.
	compiled func() (*compiled, error)
}

type compiled struct {
	structural *structuralschema.Structural
	openAPI    validation.SchemaValidator
	rules      *cel.Validator // Nil when the schema has no CEL rule.
}

// New returns a Validator for a bare openAPIV3Schema, such as an XRD's. A bare
// schema has no scope, so an object may have a namespace or not.
func New(openAPIV3Schema *extv1.JSONSchemaProps) *Validator {
	return &Validator{compiled: sync.OnceValues(func() (*compiled, error) { return compile(openAPIV3Schema) })}
}

// ForCRD returns a Validator for one served version of a CRD.
func ForCRD(crd *extv1.CustomResourceDefinition, version string) (*Validator, error) {
	for _, served := range crd.Spec.Versions {
		if served.Name != version || !served.Served || served.Schema == nil {
			continue
		}
		v := New(served.Schema.OpenAPIV3Schema)
		v.scope = crd.Spec.Scope
		return v, nil
	}
	return nil, fmt.Errorf("CRD %s does not serve version %s", crd.Name, version)
}

// Validate returns every reason to refuse obj. With a nil old it judges a
// creation; otherwise an update, to which transition rules apply too.
func (v *Validator) Validate(obj, old *unstructured.Unstructured) field.ErrorList {
	_, errs := v.Admit(obj, old)
	return errs
}

// Admit is Validate, and also returns a copy of obj as it would be stored, with
// its defaults. The copy is nil if there are errors. Neither argument changes.
func (v *Validator) Admit(obj, old *unstructured.Unstructured) (*unstructured.Unstructured, field.ErrorList) {
	c, err := v.compiled()
	if err != nil {
		return nil, field.ErrorList{field.InternalError(nil, fmt.Errorf("cannot compile the schema: %w", err))}
	}
	content, errs := c.decode(obj)
	if content == nil {
		return nil, errs
	}

	errs = append(errs, v.validateMetadata(content)...)
	errs = append(errs, slices.DeleteFunc(validation.ValidateCustomResource(nil, content, c.openAPI), repeatsTypeError)...)
	errs = append(errs, objectmeta.Validate(nil, content, c.structural, false)...)
	errs = append(errs, listtype.ValidateListSetsAndMaps(nil, c.structural, content)...)
	if !slices.ContainsFunc(errs, blocksRules) {
		errs = append(errs, c.validateRules(content, old)...)
	}
	if len(errs) > 0 {
		return nil, sorted(errs)
	}
	return &unstructured.Unstructured{Object: content}, nil
}

func compile(external *extv1.JSONSchemaProps) (*compiled, error) {
	if external == nil {
		return nil, errors.New("there is no openAPIV3Schema")
	}
	props := &apiextensions.JSONSchemaProps{}
	if err := extv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(external, props, nil); err != nil {
		return nil, err
	}
	structural, err := structuralschema.NewStructural(props)
	if err != nil {
		return nil, err
	}
	openAPI, _, err := validation.NewSchemaValidator(props)
	if err != nil {
		return nil, err
	}
	return &compiled{structural, openAPI, cel.NewValidator(structural, true, celconfig.PerCallLimit)}, nil
}

// decode returns a pruned and defaulted copy of obj, and its unknown fields.
func (c *compiled) decode(obj *unstructured.Unstructured) (map[string]any, field.ErrorList) {
	// Going through JSON turns protobuf's whole float64s into integers, as the wire does.
	data, err := json.Marshal(obj.Object)
	if err != nil {
		return nil, field.ErrorList{field.InternalError(nil, err)}
	}
	var content map[string]any
	if err := json.Unmarshal(data, &content); err != nil {
		return nil, field.ErrorList{field.InternalError(nil, err)}
	}
	if content == nil {
		content = map[string]any{}
	}

	unknown := pruning.PruneWithOptions(content, c.structural, true, structuralschema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
	defaulting.PruneNonNullableNullsWithoutDefaults(content, c.structural)
	malformed, unknownMetadata := objectmeta.CoerceWithOptions(nil, content, c.structural, true, objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true})
	if malformed != nil {
		return nil, field.ErrorList{malformed}
	}
	defaulting.Default(content, c.structural)

	var errs field.ErrorList
	for _, path := range slices.Concat(unknown, unknownMetadata) {
		errs = append(errs, field.Forbidden(field.NewPath(path), "unknown field"))
	}
	return content, errs
}

func (v *Validator) validateMetadata(content map[string]any) field.ErrorList {
	obj := &unstructured.Unstructured{Object: content}
	namespaced := v.scope == extv1.NamespaceScoped || v.scope == "" && obj.GetNamespace() != ""
	return apivalidation.ValidateObjectMetaAccessor(obj, namespaced, apivalidation.NameIsDNSSubdomain, field.NewPath("metadata"))
}

func (c *compiled) validateRules(content map[string]any, old *unstructured.Unstructured) field.ErrorList {
	if c.rules == nil {
		return nil
	}
	var stored any // An untyped nil is what tells the library that this is a creation.
	if old != nil {
		oldContent, errs := c.decode(old)
		if oldContent == nil {
			return errs
		}
		stored = oldContent
	}
	errs, _ := c.rules.Validate(context.Background(), nil, c.structural, content, stored, celconfig.RuntimeCELCostBudget)
	return errs
}

// repeatsTypeError picks out the second, pathless error that the library gives
// for a fraction in an integer field.
func repeatsTypeError(err *field.Error) bool {
	return strings.HasPrefix(err.Detail, "Checked value must be of type integer (default format)")
}

// blocksRules reports whether the API server skips CEL after this error: rules
// may rely on types, required fields, enums and maximums.
func blocksRules(err *field.Error) bool {
	return slices.Contains([]field.ErrorType{
		field.ErrorTypeNotSupported, field.ErrorTypeRequired, field.ErrorTypeTooLong, field.ErrorTypeTooMany, field.ErrorTypeTypeInvalid,
	}, err.Type)
}

// sorted orders errors by path, since the libraries walk maps.
func sorted(errs field.ErrorList) field.ErrorList {
	slices.SortStableFunc(errs, func(a, b *field.Error) int { return strings.Compare(a.Error(), b.Error()) })
	return errs
}
