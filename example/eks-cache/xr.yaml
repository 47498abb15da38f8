apiVersion: xcluster.dev/v1alpha1
kind: XCluster
metadata:
  name: shop
spec:
  provider: eks
  region: eu-west-1
  version: "1.33"
  pools:
  - name: system
    size: m6i.large
    count: 3
  eks:
    subnetIds: [subnet-0a1b2c3d4e5f60001, subnet-0a1b2c3d4e5f60002]
    caches:
    - name: sessions
      nodeType: cache.t4g.small
      engineVersion: "7.1"
      replicas: 1
      securityGroupIds: [sg-0a1b2c3d4e5f60001]
      snapshotRetentionDays: 7
    # Three nodes, through the classic provider-aws.
    - name: legacy
      driver: classic
      nodeType: cache.t3.medium
      engineVersion: "5.0.6"
      replicas: 2
      securityGroupIds: [sg-0a1b2c3d4e5f60001]
      maintenanceWindow: tue:02:00-tue:03:00
