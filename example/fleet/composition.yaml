apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: xclusters.xcluster.dev
spec:
  compositeTypeRef: {apiVersion: xcluster.dev/v1alpha1, kind: XCluster}
  mode: Pipeline
  pipeline:
  - step: xcluster
    functionRef: {name: function-xcluster}
    input:
      apiVersion: xcluster.fn.crossplane.io/v1beta1
      kind: Input
      policy:
        providers: [aks]
        regions: [westeurope, northeurope]
        sizes: ["Standard_D*s_v5"]
        versions: ["1.33", "1.34"]
        providerConfigs: [default]
        maxNodes: 60
        guard: {maxRemovedNodes: 3, approvePoolRemoval: true}
      namespacePolicies:
      - namespaces: ["ml-*"]
        sizes: ["Standard_D*s_v5", "Standard_NC*"]
        maxNodes: 200
      defaults:
        labels: {cost-centre: "4711"}
        tags: {owner: platform}
