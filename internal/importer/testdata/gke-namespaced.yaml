apiVersion: container.gcp.m.upbound.io/v1beta1
kind: Cluster
metadata: {name: maps, namespace: geo}
spec:
  providerConfigRef: {kind: ProviderConfig, name: default}
  forProvider: {location: europe-west1-b, initialNodeCount: 3, minMasterVersion: latest}
status:
  atProvider:
    project: maps-prod
    masterVersion: 1.33.5-gke.1200000
    network: projects/maps-prod/global/networks/vpc
    subnetwork: projects/maps-prod/regions/europe-west1/subnetworks/nodes
    deletionProtection: true
    enableShieldedNodes: false
    releaseChannel: {channel: STABLE}
    nodePool:
    - {name: default-pool, nodeCount: 3, nodeLocations: [europe-west1-b], version: 1.32.9-gke.1000, nodeConfig: {machineType: e2-medium}}
    - {name: tiles, nodeCount: 1, nodeLocations: [europe-west1-b], nodeConfig: {machineType: e2-standard-8}}
---
apiVersion: container.gcp.m.upbound.io/v1beta1
kind: NodePool
metadata: {name: tiles, namespace: geo}
spec:
  providerConfigRef: {kind: ProviderConfig, name: default}
  forProvider:
    clusterRef: {name: maps}
    management: {autoRepair: false}
    nodeConfig: {machineType: e2-standard-8, oauthScopes: [cloud-platform], metadata: {startup-token: hunter2}}
status:
  atProvider:
    nodeCount: 1
    version: 1.33.4-gke.1000
    nodeConfig:
      oauthScopes: ["https://www.googleapis.com/auth/cloud-platform"]
      effectiveTaints: [{key: tiles, value: only, effect: NO_SCHEDULE}]
