apiVersion: xcluster.dev/v1alpha1
kind: XClusterClaim
metadata:
  name: blog
  namespace: team-a
spec:
  provider: civo
  region: LON1
  version: "1.33.6-k3s1"
  pools:
  - name: system
    size: g4s.kube.small
    count: 1
  - name: web
    size: g4s.kube.medium
    count: 3
