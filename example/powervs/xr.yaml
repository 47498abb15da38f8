# With no claim, the Secret ibm-cloud and the ConfigMap calico are looked for in crossplane-system.
apiVersion: xcluster.dev/v1alpha1
kind: XCluster
metadata:
  name: shop
spec:
  provider: powervs
  region: osa
  version: "1.33.1"
  powervs:
    accountId: 0123456789abcdef0123456789abcdef
    workspaceId: 11111111-2222-4333-8444-555555555555
    zone: osa21
    network: capi-nodes
    endpoint: {internalIP: 192.168.150.125, externalIP: 203.0.113.125, prefixLength: 24}
    image: capibm-powervs-centos-streams9-{version}
    sshKey: platform-team
    controlPlane: {replicas: 3}
    credentialsSecret: ibm-cloud
    cniConfigMaps: [calico]
  pools:
  - name: web
    size: s922-shared-0.5x8
    count: 1
  - name: batch
    size: s1022-dedicated-2x32
    autoscaling: {min: 0, max: 5}
    labels: {tier: batch}
    taints: [{key: batch, value: "true", effect: NoSchedule}]
