apiVersion: xcluster.dev/v1alpha1
kind: XCluster
metadata:
  name: shop
spec:
  provider: aks
  region: westeurope
  version: "1.33"
  pools:
  - name: system
    size: Standard_D4s_v5
    count: 3
  - name: web
    size: Standard_D4s_v5
    count: 3
    zones: ["1", "2", "3"]
  - name: batch
    size: Standard_D8s_v5
    autoscaling: {min: 0, max: 20}
    spot: true
    diskGB: 128
    labels: {tier: batch}
    taints: [{key: batch, value: "true", effect: NoSchedule}]
