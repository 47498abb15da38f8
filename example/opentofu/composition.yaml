apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: xclusters.xcluster.dev
spec:
  compositeTypeRef:
    apiVersion: xcluster.dev/v1alpha1
    kind: XCluster
  mode: Pipeline
  pipeline:
  - step: xcluster
    functionRef:
      name: function-xcluster
    input:
      apiVersion: xcluster.fn.crossplane.io/v1beta1
      kind: Input
      opentofu:
        modules:
          demo:
            # Point this at your copy of the repository, or put the text of module/main.tf in the field inline.
            source: git::https://git.example.com/function-xcluster.git?ref=v0.1.0
            entrypoint: example/opentofu/module
            values: {domain: clusters.example.com}
            variables:
              location: {required: true, allowed: [north, south]}
