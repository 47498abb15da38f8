# Simulated resources, written by go test ./example -update. Rendering xr.yaml over them gives one step:
#   pool web: Change count from 1 to 3
#   make render EXAMPLE=opentofu OBSERVED=example/opentofu/observed.yaml
---
apiVersion: opentofu.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: xcluster.cluster
    crossplane.io/external-name: shop-mfzclgq7tzjr
    xcluster.dev/record: '{"format":1,"cluster":{"owner":"xcluster.dev//shop","provider":"opentofu","cloudName":"shop-mfzclgq7tzjr","version":"1.33","requestedVersion":"1.33","providerConfig":{"name":"default"},"spec":{"opentofu":{"module":"demo","variables":{"location":"north"}}},"notes":{"reported":"true"}},"pools":[{"name":"batch","generation":1,"cloudName":"batch","spec":{"size":"large","autoscaling":{"min":1,"max":20},"spot":true,"diskGB":128,"zones":["a","b"],"labels":{"tier":"batch"},"taints":[{"key":"batch","value":"true","effect":"NoSchedule"}],"version":"1.33"},"startCount":1,"initial":true},{"name":"web","generation":1,"cloudName":"web","spec":{"size":"medium","count":1,"version":"1.33"},"initial":true}],"data":{"source":"git::https://git.example.com/function-xcluster.git?ref=v0.1.0","entrypoint":"example/opentofu/module","values":{"domain":"clusters.example.com"}}}'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    xcluster.dev/cluster: mfzclgq7tzjrml2q5575
  name: shop-mfzclgq7tzjr
spec:
  forProvider:
    entrypoint: example/opentofu/module
    module: git::https://git.example.com/function-xcluster.git?ref=v0.1.0
    source: Remote
    varmap:
      cluster:
        name: shop-mfzclgq7tzjr
        version: "1.33"
      domain: clusters.example.com
      location: north
      pools:
        batch:
          autoscaling:
            initial: 1
            max: 20
            min: 1
          disk_gb: 128
          labels:
            tier: batch
            xcluster.dev/pool: batch
          name: batch
          size: large
          spot: true
          taints:
          - effect: NoSchedule
            key: batch
            value: "true"
          version: "1.33"
          zones:
          - a
          - b
        web:
          count: 1
          labels:
            xcluster.dev/pool: web
          name: web
          size: medium
          version: "1.33"
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    name: default
  writeConnectionSecretToRef:
    name: shop-mfzclgq7tzjr-connection
    namespace: crossplane-system
status:
  atProvider:
    outputs:
      kubernetes_version: "1.33"
      pools:
        batch:
          nodes: 1
          size: large
          version: "1.33"
        web:
          nodes: 1
          size: medium
          version: "1.33"
  conditions:
  - lastTransitionTime: "2026-01-01T00:00:00Z"
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-01-01T00:00:00Z"
    observedGeneration: 1
    reason: ReconcileSuccess
    status: "True"
    type: Synced
