apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata: {name: notes.example.org}
spec:
  scope: Namespaced
  group: example.org
  names: {kind: Note, plural: notes}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {type: object, properties: {text: {type: string}}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: notes.example.org}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: Note}
  mode: Pipeline
  pipeline:
  - {step: copy, functionRef: {name: function-note}}
