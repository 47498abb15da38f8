# The example's XCluster has no claim, and needs no input. Claims and namespaced XClusters need a grant.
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
      proxmox:
        grants:
        - namespaces: [default, "team-*"]
          templates: [9000]
          snippets: ["cephfs:snippets/lab-*"]
