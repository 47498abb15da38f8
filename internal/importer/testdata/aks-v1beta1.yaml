# Written for this test in the shape of kubectl's output. The cloud has moved on from the spec.
apiVersion: v1
kind: List
items:
- apiVersion: containerservice.azure.upbound.io/v1beta1
  kind: KubernetesCluster
  metadata:
    name: shop-7xk2p-b9d4q
    annotations: {crossplane.io/external-name: Shop_Prod}
    labels: {crossplane.io/claim-name: shop, crossplane.io/claim-namespace: retail}
  spec:
    deletionPolicy: Orphan
    providerConfigRef: {name: prod}
    forProvider:
      location: westeurope
      resourceGroupName: rg-shop
      dnsPrefix: shop
      kubernetesVersion: "1.32"
      identity: [{type: SystemAssigned}]
      defaultNodePool:
      - {name: system, vmSize: Standard_D2s_v5, nodeCount: 2, onlyCriticalAddonsEnabled: true}
  status:
    atProvider:
      id: /subscriptions/1/resourceGroups/rg-shop/providers/Microsoft.ContainerService/managedClusters/Shop_Prod
      kubernetesVersion: "1.33"
      currentKubernetesVersion: 1.33.2
      automaticUpgradeChannel: stable
      azurePolicyEnabled: false
      nodeOsUpgradeChannel: NodeImage
      skuTier: Free
      omsAgent: [{logAnalyticsWorkspaceId: /subscriptions/1/workspaces/logs}]
      networkProfile: [{networkPlugin: kubenet, outboundType: loadBalancer}]
      defaultNodePool:
      - name: system
        vmSize: Standard_D2s_v5
        nodeCount: 4
        osDiskSizeGb: 128
        osDiskType: Ephemeral
        orchestratorVersion: "1.33"
        onlyCriticalAddonsEnabled: true
        upgradeSettings: [{maxSurge: 33%}]
- apiVersion: containerservice.azure.upbound.io/v1beta1
  kind: KubernetesClusterNodePool
  metadata:
    name: shop-7xk2p-m2c8r
    annotations: {crossplane.io/external-name: gpu}
  spec:
    providerConfigRef: {name: prod}
    forProvider:
      kubernetesClusterId: /subscriptions/1/resourcegroups/rg-shop/providers/Microsoft.ContainerService/managedClusters/Shop_Prod
      vmSize: Standard_NC6s_v3
      nodeCount: 1
      nodeLabels: {stale: "yes"}
      tags: {budget: research}
  status:
    atProvider:
      autoScalingEnabled: true
      minCount: 0
      maxCount: 4
      nodeCount: 3
      orchestratorVersion: 1.32.6
      nodeLabels: {gpu: "true"}
      nodeTaints: ["sku=gpu:NoSchedule"]
- apiVersion: v1
  kind: Secret
  metadata: {name: shop-admin, namespace: crossplane-system}
  data: {kubeconfig: aHVudGVyMg==}
