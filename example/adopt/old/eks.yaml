apiVersion: eks.aws.upbound.io/v1beta2
kind: Cluster
metadata:
  name: billing
spec:
  forProvider:
    region: eu-west-1
    version: "1.33"
    roleArn: arn:aws:iam::123456789012:role/billing-cluster
    enabledClusterLogTypes: [api, audit]
    vpcConfig:
      subnetIds: [subnet-0a, subnet-0b]
      endpointPrivateAccess: true
    tags: {team: billing}
---
apiVersion: eks.aws.upbound.io/v1beta2
kind: NodeGroup
metadata:
  name: general
spec:
  forProvider:
    region: eu-west-1
    clusterName: billing
    nodeRoleArn: arn:aws:iam::123456789012:role/billing-nodes
    subnetIds: [subnet-0a, subnet-0b]
    instanceTypes: [m6i.large]
    scalingConfig: {minSize: 3, maxSize: 3, desiredSize: 3}
---
apiVersion: eks.aws.upbound.io/v1beta2
kind: NodeGroup
metadata:
  name: reports
spec:
  forProvider:
    region: eu-west-1
    clusterNameRef: {name: billing}
    nodeRoleArn: arn:aws:iam::123456789012:role/billing-nodes
    subnetIds: [subnet-0b]
    instanceTypes: [m6i.xlarge]
    capacityType: SPOT
    scalingConfig: {minSize: 1, maxSize: 10, desiredSize: 4}
    taint: [{key: dedicated, value: batch, effect: NO_SCHEDULE}]
    tags: {k8s.io/cluster-autoscaler/enabled: "true"}
