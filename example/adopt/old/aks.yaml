apiVersion: azure.upbound.io/v1beta1
kind: ResourceGroup
metadata:
  name: shop
  annotations: {crossplane.io/external-name: rg-shop}
spec:
  forProvider: {location: West Europe}
---
apiVersion: containerservice.azure.upbound.io/v1beta2
kind: KubernetesCluster
metadata:
  name: shop
  labels: {app: shop}
spec:
  forProvider:
    location: westeurope
    resourceGroupName: rg-shop
    dnsPrefix: shop
    kubernetesVersion: "1.33"
    skuTier: Standard
    identity: {type: SystemAssigned}
    networkProfile: {networkPlugin: azure, loadBalancerSku: standard}
    tags: {team: shop}
    defaultNodePool:
      name: default
      vmSize: Standard_D2s_v5
      nodeCount: 2
      zones: ["1", "2"]
  writeConnectionSecretToRef: {name: shop-admin, namespace: crossplane-system}
---
apiVersion: containerservice.azure.upbound.io/v1beta2
kind: KubernetesClusterNodePool
metadata:
  name: shop-web
  annotations: {crossplane.io/external-name: web}
spec:
  forProvider:
    kubernetesClusterIdRef: {name: shop}
    vmSize: Standard_D4s_v5
    nodeCount: 3
    orchestratorVersion: "1.32"
    maxPods: 60
    nodeLabels: {tier: web}
---
apiVersion: containerservice.azure.upbound.io/v1beta2
kind: KubernetesClusterNodePool
metadata:
  name: batch
spec:
  forProvider:
    kubernetesClusterIdSelector:
      matchLabels: {app: shop}
    vmSize: Standard_D8s_v5
    priority: Spot
    evictionPolicy: Delete
    autoScalingEnabled: true
    minCount: 1
    maxCount: 20
    nodeLabels: {kubernetes.azure.com/scalesetpriority: spot}
    nodeTaints: ["kubernetes.azure.com/scalesetpriority=spot:NoSchedule"]
