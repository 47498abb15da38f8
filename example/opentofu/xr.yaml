apiVersion: xcluster.dev/v1alpha1
kind: XCluster
metadata:
  name: shop
spec:
  provider: opentofu
  version: "1.33"
  opentofu:
    module: demo
    variables: {location: north}
  pools:
  - name: web
    size: medium
    count: 3
  - name: batch
    size: large
    autoscaling: {min: 1, max: 20}
    spot: true
    diskGB: 128
    zones: [a, b]
    labels: {tier: batch}
    taints: [{key: batch, value: "true", effect: NoSchedule}]
