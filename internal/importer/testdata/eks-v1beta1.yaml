apiVersion: eks.aws.upbound.io/v1beta1
kind: Cluster
metadata: {name: billing}
spec:
  forProvider:
    region: eu-west-1
    roleArnRef: {name: billing}
    vpcConfig:
    - subnetIdRefs: [{name: a}, {name: b}]
      endpointPublicAccess: false
      endpointPrivateAccess: true
    tags: {team: billing, crossplane-kind: cluster.eks.aws.upbound.io, crossplane-name: billing}
status:
  atProvider: {version: "1.30"}
---
apiVersion: iam.aws.upbound.io/v1beta1
kind: Role
metadata: {name: billing}
spec:
  forProvider: {assumeRolePolicy: "{}"}
status:
  atProvider: {arn: "arn:aws:iam::123456789012:role/billing"}
---
apiVersion: ec2.aws.upbound.io/v1beta1
kind: Subnet
metadata: {name: a, labels: {tier: nodes}, annotations: {crossplane.io/external-name: subnet-0a}}
---
apiVersion: ec2.aws.upbound.io/v1beta1
kind: Subnet
metadata: {name: b, annotations: {crossplane.io/external-name: subnet-0b}}
---
apiVersion: eks.aws.upbound.io/v1beta1
kind: NodeGroup
metadata: {name: arm, annotations: {crossplane.io/external-name: ARM_Nodes}}
spec:
  forProvider:
    region: eu-west-1
    clusterNameSelector: {matchControllerRef: true}
    nodeRoleArn: arn:aws:iam::123456789012:role/nodes
    subnetIdSelector: {matchLabels: {tier: nodes}}
    instanceTypes: [m7g.large]
    launchTemplate: [{name: nodes, version: $Latest}]
    scalingConfig: [{minSize: 2, maxSize: 2, desiredSize: 2}]
    taint: [{key: arch, value: arm, effect: NO_EXECUTE}]
status:
  atProvider:
    amiType: AL2023_ARM_64_STANDARD
    diskSize: 0
    launchTemplate: [{id: lt-0abc, name: nodes, version: "7"}]
    version: "1.29"
