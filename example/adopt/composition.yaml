# The shipped Composition, with the grant that import asks for and the Civo token that adopting on civo-contrib needs.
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
  - functionRef:
      name: function-xcluster
    step: xcluster
    credentials:
    - name: civo
      source: Secret
      secretRef: {namespace: crossplane-system, name: civo-tokens}
    input:
      apiVersion: xcluster.fn.crossplane.io/v1beta1
      kind: Input
      adoption:
      - namespaces: [team-a]
        names: [billing, blog, maps, shop, wiki]
