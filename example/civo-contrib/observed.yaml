# Simulated resources, written by go test ./example -update. Rendering xr.yaml over them gives one step:
#   pool web: Change count from 1 to 3
#   make render EXAMPLE=civo-contrib OBSERVED=example/civo-contrib/observed.yaml
---
apiVersion: cluster.civo.crossplane.io/v1alpha1
kind: CivoKubernetes
metadata:
  annotations:
    crossplane.io/composition-resource-name: xcluster.cluster
    xcluster.dev/record: '{"format":1,"cluster":{"owner":"xcluster.dev//wiki","provider":"civo-contrib","region":"LON1","cloudName":"wiki-rgoetfrovx6n","version":"1.33.6-k3s1","requestedVersion":"1.33.6-k3s1","providerConfig":{"name":"default"},"spec":{"civo":{"applications":["metrics-server"]}}},"pools":[{"name":"system","generation":1,"cloudName":"system-g1-icjyyb","spec":{"size":"g4s.kube.small","count":1},"initial":true},{"name":"web","generation":1,"cloudName":"web-g1-ny5miu","spec":{"size":"g4s.kube.medium","count":1},"initial":true}]}'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    xcluster.dev/cluster: rgoetfrovx6ngk7fruci
  name: wiki-rgoetfrovx6n
spec:
  applications:
  - metrics-server
  connectionDetails:
    connectionSecretNamePrefix: civo
    connectionSecretNamespace: crossplane-system
  deletionPolicy: Delete
  name: wiki-rgoetfrovx6n
  pools:
  - count: 1
    id: system-g1-icjyyb
    size: g4s.kube.small
  - count: 1
    id: web-g1-ny5miu
    size: g4s.kube.medium
  providerConfigRef:
    name: default
  version: 1.33.6-k3s1
  writeConnectionSecretToRef:
    name: wiki-rgoetfrovx6n-connection
    namespace: crossplane-system
status:
  conditions:
  - lastTransitionTime: "2026-01-01T00:00:00Z"
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: "2026-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  message: Cluster is active
