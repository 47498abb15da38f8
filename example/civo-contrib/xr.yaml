apiVersion: xcluster.dev/v1alpha1
kind: XCluster
metadata:
  name: wiki
spec:
  provider: civo-contrib
  region: LON1
  version: "1.33.6-k3s1"
  civo:
    applications: [metrics-server]
  pools:
  - name: system
    size: g4s.kube.small
    count: 1
  - name: web
    size: g4s.kube.medium
    count: 3
