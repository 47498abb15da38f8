package crdtest

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kschema "k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	strictjson "sigs.k8s.io/json"
)

// checkCore checks the two built-in kinds that a function may compose.
func checkCore(gvk kschema.GroupVersionKind, data []byte) error {
	switch gvk {
	case corev1.SchemeGroupVersion.WithKind("Secret"):
		var s corev1.Secret
		if err := decodeStrictly(data, &s); err != nil {
			return err
		}
		return slices.Concat(checkMetadata(&s.ObjectMeta), checkEntries("data", s.Data), checkEntries("stringData", s.StringData)).ToAggregate()
	case corev1.SchemeGroupVersion.WithKind("ConfigMap"):
		var c corev1.ConfigMap
		if err := decodeStrictly(data, &c); err != nil {
			return err
		}
		return slices.Concat(checkMetadata(&c.ObjectMeta), checkEntries("data", c.Data), checkEntries("binaryData", c.BinaryData)).ToAggregate()
	}
	return fmt.Errorf("no CRD defines %q in version %q", gvk.Kind, gvk.Version)
}

func decodeStrictly(data []byte, into any) error {
	unknown, err := strictjson.UnmarshalStrict(data, into)
	return errors.Join(append(unknown, err)...)
}

func checkMetadata(meta *metav1.ObjectMeta) field.ErrorList {
	return apivalidation.ValidateObjectMeta(meta, true, apivalidation.NameIsDNSSubdomain, field.NewPath("metadata"))
}

func checkEntries[V string | []byte](name string, entries map[string]V) field.ErrorList {
	var errs field.ErrorList
	size := 0
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		size += len(entries[key])
		for _, problem := range validation.IsConfigMapKey(key) {
			errs = append(errs, field.Invalid(field.NewPath(name).Key(key), key, problem))
		}
	}
	if size > corev1.MaxSecretSize {
		errs = append(errs, field.TooLong(field.NewPath(name), "", corev1.MaxSecretSize))
	}
	return errs
}
