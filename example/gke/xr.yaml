apiVersion: xcluster.dev/v1alpha1
kind: XCluster
metadata:
  name: shop
spec:
  provider: gke
  region: europe-west1
  version: "1.33"
  gke:
    project: shop-prod
  pools:
  # Two nodes in each zone.
  - name: web
    size: e2-standard-4
    count: 6
    zones: [europe-west1-b, europe-west1-c, europe-west1-d]
  # With no zones, a pool runs in europe-west1-b alone.
  - name: batch
    size: n2-standard-8
    autoscaling: {min: 0, max: 20}
    spot: true
    diskGB: 128
    labels: {tier: batch}
    taints: [{key: batch, value: "true", effect: NoSchedule}]
