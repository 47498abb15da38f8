apiVersion: container.gcp.upbound.io/v1beta2
kind: Cluster
metadata:
  name: maps
spec:
  forProvider:
    project: maps-prod
    location: europe-west1
    nodeLocations: [europe-west1-b, europe-west1-c]
    minMasterVersion: "1.33"
    initialNodeCount: 1
    removeDefaultNodePool: true
    workloadIdentityConfig: {workloadPool: maps-prod.svc.id.goog}
---
apiVersion: container.gcp.upbound.io/v1beta2
kind: NodePool
metadata:
  name: api
spec:
  forProvider:
    clusterRef: {name: maps}
    nodeCount: 2
    nodeConfig: {machineType: e2-standard-4, diskType: pd-ssd}
---
apiVersion: container.gcp.upbound.io/v1beta2
kind: NodePool
metadata:
  name: tiles
spec:
  forProvider:
    cluster: projects/maps-prod/locations/europe-west1/clusters/maps
    initialNodeCount: 2
    autoscaling: {minNodeCount: 1, maxNodeCount: 5}
    nodeConfig: {machineType: e2-standard-8, spot: true}
