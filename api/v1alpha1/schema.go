package v1alpha1

import _ "embed"

// SpecSchema is the OpenAPI schema of Spec, generated from this package's markers, as JSON.
// The function checks a spec against it, since crossplane render has no API server to do that.
//
//go:embed zz_generated.schema.json
var SpecSchema []byte
