apiVersion: xcluster.dev/v1alpha1
kind: XCluster
metadata:
  name: shop
spec:
  provider: eks
  region: eu-west-1
  version: "1.33"
  eks:
    subnetIds: [subnet-0a1b2c3d4e5f60001, subnet-0a1b2c3d4e5f60002]
  pools:
  - name: system
    size: m6i.large
    count: 3
  - name: batch
    size: m7g.2xlarge
    autoscaling: {min: 0, max: 20}
    spot: true
    diskGB: 128
    labels: {tier: batch}
    taints: [{key: batch, value: "true", effect: NoSchedule}]
    eks:
      amiType: AL2023_ARM_64_STANDARD
      subnetIds: [subnet-0a1b2c3d4e5f60001]
