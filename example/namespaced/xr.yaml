apiVersion: m.xcluster.dev/v1alpha1
kind: XCluster
metadata:
  name: reports
  namespace: default
spec:
  provider: aks
  region: westeurope
  version: "1.33"
  pools:
  - name: system
    size: Standard_D4s_v5
    count: 2
  - name: batch
    size: Standard_D8s_v5
    autoscaling: {min: 1, max: 10}
