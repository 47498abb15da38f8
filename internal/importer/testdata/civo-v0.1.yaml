apiVersion: civo.crossplane.io/v1alpha1
kind: ProviderConfig
metadata: {name: default}
spec:
  region: lon1
  credentials:
    source: Secret
    secretRef: {namespace: crossplane-system, name: civo, key: credentials}
---
apiVersion: cluster.civo.crossplane.io/v1alpha1
kind: CivoKubernetes
metadata: {name: test}
spec:
  name: Test.Cluster
  version: 1.33.6-k3s1
  applications: [prometheus-operator]
  pools:
  - {id: 8482f422-dcdd-461f-afb4-2ab67f171c3e, count: 1, size: g4s.kube.small}
  - {id: 8382e422-dcdd-461f-afb4-2ab67f171c3e, count: 2, size: g4s.kube.small}
  connectionDetails: {connectionSecretNamePrefix: details, connectionSecretNamespace: default}
  providerConfigRef: {name: default}
status: {message: Cluster is active}
