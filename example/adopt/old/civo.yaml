apiVersion: vpc.civo.upbound.io/v1beta1
kind: Firewall
metadata:
  name: wiki
  annotations: {crossplane.io/external-name: 6b1d2c9e-3f70-4a58-b2e4-90c7d5a1f836}
spec:
  forProvider: {name: wiki, region: FRA1, networkId: e47a0c13-58d2-4b69-a7f1-2c3e9d804b65}
---
apiVersion: kubernetes.civo.upbound.io/v1beta1
kind: Cluster
metadata:
  name: wiki
  annotations: {crossplane.io/external-name: 0d9c4f62-7b18-4e3a-95c0-a1f8e2b6d743}
spec:
  forProvider:
    name: wiki
    region: FRA1
    kubernetesVersion: 1.33.6-k3s1
    networkId: e47a0c13-58d2-4b69-a7f1-2c3e9d804b65
    firewallIdRef: {name: wiki}
    tags: team=docs internal
    pools: {label: f3b8a6d0-2c47-4915-8e6b-5d0a9c1e7f24, size: g4s.kube.medium, nodeCount: 2}
---
apiVersion: kubernetes.civo.upbound.io/v1beta1
kind: NodePool
metadata:
  name: wiki-search
  annotations: {crossplane.io/external-name: a92e5d71-64fb-4c08-b3d9-7e1c0f8a2b56}
spec:
  forProvider:
    clusterId: 0d9c4f62-7b18-4e3a-95c0-a1f8e2b6d743
    label: a92e5d71-64fb-4c08-b3d9-7e1c0f8a2b56
    region: FRA1
    size: g4s.kube.large
    nodeCount: 3
