apiVersion: civo.crossplane.io/v1alpha1
kind: ProviderConfig
metadata:
  name: civo-london
spec:
  region: LON1
  credentials:
    source: Secret
    secretRef: {namespace: crossplane-system, name: civo-token, key: credentials}
---
apiVersion: cluster.civo.crossplane.io/v1alpha1
kind: CivoKubernetes
metadata:
  name: blog
spec:
  name: blog
  version: 1.33.6-k3s1
  cni: cilium
  pools:
  - id: 8382e422-dcdd-461f-afb4-2ab67f171c3e
    count: 2
    size: g4s.kube.small
    taints: []
  - id: 1c5f0b7e-9a41-4d0c-8e53-6f2d7a90b3c4
    count: 3
    size: g4s.kube.large
    labels: {tier: batch}
    taints: [{key: dedicated, value: batch, effect: NoSchedule}]
  connectionDetails:
    connectionSecretNamePrefix: cluster-details
    connectionSecretNamespace: default
  providerConfigRef: {name: civo-london}
  providerReference: {name: civo-london}
