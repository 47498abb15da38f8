# Simulated resources, written by go test ./example -update. Rendering xr.yaml over them gives one step:
#   pool web: Change count from 2 to 1
#   make render EXAMPLE=powervs OBSERVED=example/powervs/observed.yaml
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  annotations:
    crossplane.io/composition-resource-name: xcluster.cluster
    xcluster.dev/record: '{"format":1,"cluster":{"owner":"xcluster.dev//shop","provider":"powervs","region":"osa","cloudName":"shop-mfzclgq7tzjr","version":"1.33.1","requestedVersion":"1.33.1","providerConfig":{"name":"default"},"spec":{"powervs":{"accountId":"0123456789abcdef0123456789abcdef","workspaceId":"11111111-2222-4333-8444-555555555555","zone":"osa21","network":"capi-nodes","endpoint":{"internalIP":"192.168.150.125","externalIP":"203.0.113.125","prefixLength":24,"interface":"env2"},"image":"capibm-powervs-centos-streams9-{version}","sshKey":"platform-team","controlPlane":{"replicas":3,"size":"s922-shared-0.5x8"},"credentialsSecret":"ibm-cloud","cniConfigMaps":["calico"],"podCIDR":"10.244.0.0/16","serviceCIDR":"10.96.0.0/12"}}}}'
  finalizers:
  - cluster.cluster.x-k8s.io
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: shop-mfzclgq7tzjr
    xcluster.dev/cluster: mfzclgq7tzjrml2q5575
  name: shop-mfzclgq7tzjr
  namespace: crossplane-system
spec:
  clusterNetwork:
    pods:
      cidrBlocks:
      - 10.244.0.0/16
    services:
      cidrBlocks:
      - 10.96.0.0/12
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: KubeadmControlPlane
    name: shop-mfzclgq7tzjr-cp
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: IBMPowerVSCluster
    name: shop-mfzclgq7tzjr
status:
  conditions:
  - lastTransitionTime: "2026-01-01T00:00:00Z"
    message: ""
    reason: Ready
    status: "True"
    type: InfrastructureReady
  - lastTransitionTime: "2026-01-01T00:00:00Z"
    message: ""
    reason: ProbeSucceeded
    status: "True"
    type: RemoteConnectionProbe
  initialization:
    controlPlaneInitialized: true
    infrastructureProvisioned: true
  observedGeneration: 1
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: xcluster.addons
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: shop-mfzclgq7tzjr
    xcluster.dev/cluster: mfzclgq7tzjrml2q5575
  name: shop-mfzclgq7tzjr-addons
  namespace: crossplane-system
spec:
  clusterSelector:
    matchLabels:
      xcluster.dev/cluster: mfzclgq7tzjrml2q5575
  resources:
  - kind: Secret
    name: ibm-cloud
  - kind: ConfigMap
    name: shop-mfzclgq7tzjr-addons
  - kind: ConfigMap
    name: calico
  strategy: Reconcile
status:
  conditions:
  - lastTransitionTime: "2026-01-01T00:00:00Z"
    message: ""
    reason: Applied
    status: "True"
    type: ResourcesApplied
  observedGeneration: 1
---
apiVersion: v1
data:
  cloud-controller-manager.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: ibmpowervs-cloud-config, namespace: kube-system}
    data:
      ibmpowervs.conf: "[global]\nversion = 1.1.0\n[kubernetes]\nconfig-file = \"\"\n[provider]\ncluster-default-provider = \"g2\"\nclusterID = \"shop-mfzclgq7tzjr\"\naccountID = \"0123456789abcdef0123456789abcdef\"\ng2workerServiceAccountID = \"0123456789abcdef0123456789abcdef\"\ng2Credentials = \"/etc/ibm-secret/ibmcloud_api_key\"\npowerVSCloudInstanceID = \"11111111-2222-4333-8444-555555555555\"\npowerVSRegion = \"osa\"\npowerVSZone = \"osa21\"\n"
    ---
    apiVersion: v1
    kind: ServiceAccount
    metadata: {name: cloud-controller-manager, namespace: kube-system}
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata: {name: "system:cloud-controller-manager"}
    rules:
    - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch, update, patch, delete]}
    - {apiGroups: [""], resources: [nodes/status, services/status], verbs: [patch]}
    - {apiGroups: [""], resources: [services], verbs: [list, watch, update, patch]}
    - {apiGroups: [""], resources: [persistentvolumes], verbs: [get, list, watch, update]}
    - {apiGroups: [""], resources: [endpoints, serviceaccounts], verbs: [get, list, watch, create, update]}
    - {apiGroups: [""], resources: [serviceaccounts/token], resourceNames: [node-controller, service-controller], verbs: [create]}
    - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch]}
    - {apiGroups: [""], resources: [events], verbs: [create, update, patch]}
    - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, list, watch, create, update]}
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata: {name: "system:cloud-controller-manager"}
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:cloud-controller-manager"}
    subjects:
    - {kind: ServiceAccount, name: cloud-controller-manager, namespace: kube-system}
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata: {name: cloud-controller-manager-authentication, namespace: kube-system}
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: extension-apiserver-authentication-reader}
    subjects:
    - {kind: ServiceAccount, name: cloud-controller-manager, namespace: kube-system}
    ---
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: ibmpowervs-cloud-controller-manager, namespace: kube-system}
    spec:
      selector:
        matchLabels: {k8s-app: ibmpowervs-cloud-controller-manager}
      template:
        metadata:
          labels: {k8s-app: ibmpowervs-cloud-controller-manager}
          # It reads its configuration only at the start.
          annotations: {xcluster.dev/configuration: "7kvet7obrxcvwnqa"}
        spec:
          serviceAccountName: cloud-controller-manager
          priorityClassName: system-cluster-critical
          # It must run before any node is initialised, and before there is a pod network.
          hostNetwork: true
          nodeSelector: {node-role.kubernetes.io/control-plane: ""}
          tolerations:
          - {key: node.cloudprovider.kubernetes.io/uninitialized, operator: Exists, effect: NoSchedule}
          - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoSchedule}
          - {key: node-role.kubernetes.io/control-plane, operator: Exists, effect: NoSchedule}
          containers:
          - name: manager
            image: "registry.k8s.io/capi-ibmcloud/powervs-cloud-controller-manager:ef83f3f"
            args:
            - --cloud-provider=ibm
            - --cloud-config=/etc/cloud/ibmpowervs.conf
            - --use-service-account-credentials=true
            env:
            - {name: ENABLE_VPC_PUBLIC_ENDPOINT, value: "true"}
            resources:
              requests: {cpu: 200m}
            terminationMessagePolicy: FallbackToLogsOnError
            volumeMounts:
            - {name: config, mountPath: /etc/cloud, readOnly: true}
            - {name: credential, mountPath: /etc/ibm-secret, readOnly: true}
          volumes:
          - name: config
            configMap: {name: ibmpowervs-cloud-config}
          - name: credential
            secret: {secretName: ibmpowervs-cloud-credential}
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: xcluster.addons.manifests
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: shop-mfzclgq7tzjr
    xcluster.dev/cluster: mfzclgq7tzjrml2q5575
  name: shop-mfzclgq7tzjr-addons
  namespace: crossplane-system
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta3
kind: IBMPowerVSCluster
metadata:
  annotations:
    crossplane.io/composition-resource-name: xcluster.infrastructure
  finalizers:
  - ibmpowervscluster.infrastructure.cluster.x-k8s.io
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: shop-mfzclgq7tzjr
    xcluster.dev/cluster: mfzclgq7tzjrml2q5575
  name: shop-mfzclgq7tzjr
  namespace: crossplane-system
spec:
  controlPlaneEndpoint:
    host: 203.0.113.125
    port: 6443
  network:
    name: capi-nodes
  serviceInstance:
    id: 11111111-2222-4333-8444-555555555555
status:
  conditions:
  - lastTransitionTime: "2026-01-01T00:00:00Z"
    message: ""
    reason: Ready
    status: "True"
    type: Ready
  initialization:
    provisioned: true
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta3
kind: IBMPowerVSMachineTemplate
metadata:
  annotations:
    crossplane.io/composition-resource-name: xcluster.template.pool.batch.g1.machine.mggz5gx2af
    xcluster.dev/record: '{"format":1,"data":{"version":"1.33.1","template":{"spec":{"serviceInstance":{"id":"11111111-2222-4333-8444-555555555555"},"network":{"name":"capi-nodes"},"systemType":"s1022","processorType":"Dedicated","processors":"2","memoryGiB":32,"image":{"name":"capibm-powervs-centos-streams9-1-33-1"},"sshKey":"platform-team"}}}}'
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: shop-mfzclgq7tzjr
    xcluster.dev/cluster: mfzclgq7tzjrml2q5575
    xcluster.dev/pool: batch
  name: batch-kwqa2wh4damd-mggz5gx2af
  namespace: crossplane-system
spec:
  template:
    spec:
      image:
        name: capibm-powervs-centos-streams9-1-33-1
      memoryGiB: 32
      network:
        name: capi-nodes
      processorType: Dedicated
      processors: "2"
      serviceInstance:
        id: 11111111-2222-4333-8444-555555555555
      sshKey: platform-team
      systemType: s1022
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta3
kind: IBMPowerVSMachineTemplate
metadata:
  annotations:
    crossplane.io/composition-resource-name: xcluster.template.control-plane.machine.gvx5othrdm
    xcluster.dev/record: '{"format":1,"data":{"version":"1.33.1","template":{"spec":{"serviceInstance":{"id":"11111111-2222-4333-8444-555555555555"},"network":{"name":"capi-nodes"},"systemType":"s922","processorType":"Shared","processors":"0.5","memoryGiB":8,"image":{"name":"capibm-powervs-centos-streams9-1-33-1"},"sshKey":"platform-team"}}}}'
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: shop-mfzclgq7tzjr
    xcluster.dev/cluster: mfzclgq7tzjrml2q5575
  name: shop-mfzclgq7tzjr-cp-gvx5othrdm
  namespace: crossplane-system
spec:
  template:
    spec:
      image:
        name: capibm-powervs-centos-streams9-1-33-1
      memoryGiB: 8
      network:
        name: capi-nodes
      processorType: Shared
      processors: "0.5"
      serviceInstance:
        id: 11111111-2222-4333-8444-555555555555
      sshKey: platform-team
      systemType: s922
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta3
kind: IBMPowerVSMachineTemplate
metadata:
  annotations:
    crossplane.io/composition-resource-name: xcluster.template.pool.web.g1.machine.gvx5othrdm
    xcluster.dev/record: '{"format":1,"data":{"version":"1.33.1","template":{"spec":{"serviceInstance":{"id":"11111111-2222-4333-8444-555555555555"},"network":{"name":"capi-nodes"},"systemType":"s922","processorType":"Shared","processors":"0.5","memoryGiB":8,"image":{"name":"capibm-powervs-centos-streams9-1-33-1"},"sshKey":"platform-team"}}}}'
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: shop-mfzclgq7tzjr
    xcluster.dev/cluster: mfzclgq7tzjrml2q5575
    xcluster.dev/pool: web
  name: web-5jho4qstkern-gvx5othrdm
  namespace: crossplane-system
spec:
  template:
    spec:
      image:
        name: capibm-powervs-centos-streams9-1-33-1
      memoryGiB: 8
      network:
        name: capi-nodes
      processorType: Shared
      processors: "0.5"
      serviceInstance:
        id: 11111111-2222-4333-8444-555555555555
      sshKey: platform-team
      systemType: s922
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  annotations:
    crossplane.io/composition-resource-name: xcluster.template.pool.batch.g1.bootstrap.6rc3gs2avs
    xcluster.dev/record: '{"format":1,"data":{"template":{"spec":{"joinConfiguration":{"discovery":{"bootstrapToken":{"apiServerEndpoint":"192.168.150.125:6443"}},"nodeRegistration":{"name":"{{
      v1.local_hostname }}","criSocket":"unix:///var/run/containerd/containerd.sock","kubeletExtraArgs":[{"name":"cloud-provider","value":"external"},{"name":"node-labels","value":"tier=batch,xcluster.dev/pool=batch"}],"taints":[{"key":"batch","value":"true","effect":"NoSchedule"}]}},"preKubeadmCommands":["hostnamectl
      set-hostname ''{{ v1.local_hostname }}''","echo ''127.0.0.1 {{ v1.local_hostname
      }}'' \u003e\u003e/etc/hosts"]}}}}'
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: shop-mfzclgq7tzjr
    xcluster.dev/cluster: mfzclgq7tzjrml2q5575
    xcluster.dev/pool: batch
  name: batch-kwqa2wh4damd-6rc3gs2avs
  namespace: crossplane-system
spec:
  template:
    spec:
      joinConfiguration:
        discovery:
          bootstrapToken:
            apiServerEndpoint: 192.168.150.125:6443
        nodeRegistration:
          criSocket: unix:///var/run/containerd/containerd.sock
          kubeletExtraArgs:
          - name: cloud-provider
            value: external
          - name: node-labels
            value: tier=batch,xcluster.dev/pool=batch
          name: '{{ v1.local_hostname }}'
          taints:
          - effect: NoSchedule
            key: batch
            value: "true"
      preKubeadmCommands:
      - hostnamectl set-hostname '{{ v1.local_hostname }}'
      - echo '127.0.0.1 {{ v1.local_hostname }}' >>/etc/hosts
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  annotations:
    crossplane.io/composition-resource-name: xcluster.template.pool.web.g1.bootstrap.2jggewll45
    xcluster.dev/record: '{"format":1,"data":{"template":{"spec":{"joinConfiguration":{"discovery":{"bootstrapToken":{"apiServerEndpoint":"192.168.150.125:6443"}},"nodeRegistration":{"name":"{{
      v1.local_hostname }}","criSocket":"unix:///var/run/containerd/containerd.sock","kubeletExtraArgs":[{"name":"cloud-provider","value":"external"},{"name":"node-labels","value":"xcluster.dev/pool=web"}]}},"preKubeadmCommands":["hostnamectl
      set-hostname ''{{ v1.local_hostname }}''","echo ''127.0.0.1 {{ v1.local_hostname
      }}'' \u003e\u003e/etc/hosts"]}}}}'
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: shop-mfzclgq7tzjr
    xcluster.dev/cluster: mfzclgq7tzjrml2q5575
    xcluster.dev/pool: web
  name: web-5jho4qstkern-2jggewll45
  namespace: crossplane-system
spec:
  template:
    spec:
      joinConfiguration:
        discovery:
          bootstrapToken:
            apiServerEndpoint: 192.168.150.125:6443
        nodeRegistration:
          criSocket: unix:///var/run/containerd/containerd.sock
          kubeletExtraArgs:
          - name: cloud-provider
            value: external
          - name: node-labels
            value: xcluster.dev/pool=web
          name: '{{ v1.local_hostname }}'
      preKubeadmCommands:
      - hostnamectl set-hostname '{{ v1.local_hostname }}'
      - echo '127.0.0.1 {{ v1.local_hostname }}' >>/etc/hosts
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  annotations:
    crossplane.io/composition-resource-name: xcluster.control-plane
  finalizers:
  - kubeadm.controlplane.cluster.x-k8s.io
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: shop-mfzclgq7tzjr
    xcluster.dev/cluster: mfzclgq7tzjrml2q5575
  name: shop-mfzclgq7tzjr-cp
  namespace: crossplane-system
spec:
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        certSANs:
        - 192.168.150.125
        - 203.0.113.125
      controlPlaneEndpoint: 192.168.150.125:6443
      controllerManager:
        extraArgs:
        - name: cloud-provider
          value: external
    files:
    - content: |
        apiVersion: v1
        kind: Pod
        metadata: {name: kube-vip, namespace: kube-system}
        spec:
          hostNetwork: true
          containers:
          - name: kube-vip
            image: "ghcr.io/kube-vip/kube-vip:v0.8.0"
            args: [manager]
            env:
            - {name: address, value: "192.168.150.125"}
            - {name: port, value: "6443"}
            - {name: vip_cidr, value: "24"}
            - {name: vip_interface, value: "env2"}
            - {name: vip_arp, value: "true"}
            - {name: cp_enable, value: "true"}
            - {name: cp_namespace, value: kube-system}
            - {name: vip_leaderelection, value: "true"}
            - {name: vip_leaseduration, value: "15"}
            - {name: vip_renewdeadline, value: "10"}
            - {name: vip_retryperiod, value: "2"}
            securityContext:
              capabilities: {add: [NET_ADMIN, NET_RAW]}
            volumeMounts:
            - {name: kubeconfig, mountPath: /etc/kubernetes/admin.conf, readOnly: true}
            - {name: hosts, mountPath: /etc/hosts, readOnly: true}
          volumes:
          - name: kubeconfig
            hostPath: {path: /etc/kubernetes/admin.conf, type: File}
          - name: hosts
            hostPath: {path: /etc/kube-vip.hosts, type: File}
      path: /etc/kubernetes/manifests/kube-vip.yaml
      permissions: "0600"
    - content: |
        127.0.0.1 localhost kubernetes
      path: /etc/kube-vip.hosts
      permissions: "0644"
    initConfiguration:
      nodeRegistration:
        criSocket: unix:///var/run/containerd/containerd.sock
        kubeletExtraArgs:
        - name: cloud-provider
          value: external
        name: '{{ v1.local_hostname }}'
    joinConfiguration:
      discovery:
        bootstrapToken:
          apiServerEndpoint: 192.168.150.125:6443
      nodeRegistration:
        criSocket: unix:///var/run/containerd/containerd.sock
        kubeletExtraArgs:
        - name: cloud-provider
          value: external
        name: '{{ v1.local_hostname }}'
    preKubeadmCommands:
    - hostnamectl set-hostname '{{ v1.local_hostname }}'
    - echo '127.0.0.1 {{ v1.local_hostname }}' >>/etc/hosts
    - if [ -e /run/kubeadm/kubeadm.yaml ]; then sed -i '/hostPath/s/admin.conf/super-admin.conf/'
      /etc/kubernetes/manifests/kube-vip.yaml; fi
  machineTemplate:
    spec:
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: IBMPowerVSMachineTemplate
        name: shop-mfzclgq7tzjr-cp-gvx5othrdm
  replicas: 3
  version: v1.33.1
status:
  availableReplicas: 3
  conditions:
  - lastTransitionTime: "2026-01-01T00:00:00Z"
    message: ""
    reason: Available
    status: "True"
    type: Available
  - lastTransitionTime: "2026-01-01T00:00:00Z"
    message: ""
    reason: NotRollingOut
    status: "False"
    type: RollingOut
  - lastTransitionTime: "2026-01-01T00:00:00Z"
    message: ""
    reason: NotScalingUp
    status: "False"
    type: ScalingUp
  - lastTransitionTime: "2026-01-01T00:00:00Z"
    message: ""
    reason: Ready
    status: "True"
    type: MachinesReady
  - lastTransitionTime: "2026-01-01T00:00:00Z"
    message: ""
    reason: Healthy
    status: "True"
    type: EtcdClusterHealthy
  initialization:
    controlPlaneInitialized: true
  observedGeneration: 1
  readyReplicas: 3
  replicas: 3
  upToDateReplicas: 3
  version: v1.33.1
  versions:
  - replicas: 3
    version: v1.33.1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  annotations:
    capacity.cluster-autoscaler.kubernetes.io/labels: kubernetes.io/arch=ppc64le,tier=batch,xcluster.dev/pool=batch
    capacity.cluster-autoscaler.kubernetes.io/taints: batch=true:NoSchedule
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "5"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "0"
    crossplane.io/composition-resource-name: xcluster.pool.batch.g1
    machineset.cluster.x-k8s.io/skip-preflight-checks: KubeadmVersionSkew
    xcluster.dev/record: '{"format":1,"pools":[{"name":"batch","generation":1,"cloudName":"batch-kwqa2wh4damd","spec":{"size":"s1022-dedicated-2x32","autoscaling":{"min":0,"max":5},"labels":{"tier":"batch"},"taints":[{"key":"batch","value":"true","effect":"NoSchedule"}],"version":"1.33.1","powervs":{"image":"capibm-powervs-centos-streams9-{version}","sshKey":"platform-team"}},"initial":true}]}'
  finalizers:
  - cluster.x-k8s.io/machinedeployment
  generation: 2
  labels:
    cluster.x-k8s.io/cluster-name: shop-mfzclgq7tzjr
    xcluster.dev/cluster: mfzclgq7tzjrml2q5575
    xcluster.dev/pool: batch
  name: batch-kwqa2wh4damd
  namespace: crossplane-system
spec:
  clusterName: shop-mfzclgq7tzjr
  remediation:
    maxInFlight: 1
  replicas: 0
  rollout:
    strategy:
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
      type: RollingUpdate
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: shop-mfzclgq7tzjr
      cluster.x-k8s.io/deployment-name: batch-kwqa2wh4damd
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: shop-mfzclgq7tzjr
        cluster.x-k8s.io/deployment-name: batch-kwqa2wh4damd
        xcluster.dev/pool: batch
    spec:
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: batch-kwqa2wh4damd-6rc3gs2avs
      clusterName: shop-mfzclgq7tzjr
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: IBMPowerVSMachineTemplate
        name: batch-kwqa2wh4damd-mggz5gx2af
      version: v1.33.1
status:
  availableReplicas: 0
  conditions:
  - lastTransitionTime: "2026-01-01T00:00:00Z"
    message: ""
    reason: Available
    status: "True"
    type: Available
  - lastTransitionTime: "2026-01-01T00:00:00Z"
    message: ""
    reason: NotRollingOut
    status: "False"
    type: RollingOut
  - lastTransitionTime: "2026-01-01T00:00:00Z"
    message: ""
    reason: NotScalingUp
    status: "False"
    type: ScalingUp
  - lastTransitionTime: "2026-01-01T00:00:00Z"
    message: ""
    reason: Ready
    status: "True"
    type: MachinesReady
  observedGeneration: 2
  readyReplicas: 0
  replicas: 0
  upToDateReplicas: 0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  annotations:
    crossplane.io/composition-resource-name: xcluster.pool.web.g1
    machineset.cluster.x-k8s.io/skip-preflight-checks: KubeadmVersionSkew
    xcluster.dev/record: '{"format":1,"pools":[{"name":"web","generation":1,"cloudName":"web-5jho4qstkern","spec":{"size":"s922-shared-0.5x8","count":2,"version":"1.33.1","powervs":{"image":"capibm-powervs-centos-streams9-{version}","sshKey":"platform-team"}},"initial":true}]}'
  finalizers:
  - cluster.x-k8s.io/machinedeployment
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: shop-mfzclgq7tzjr
    xcluster.dev/cluster: mfzclgq7tzjrml2q5575
    xcluster.dev/pool: web
  name: web-5jho4qstkern
  namespace: crossplane-system
spec:
  clusterName: shop-mfzclgq7tzjr
  remediation:
    maxInFlight: 1
  replicas: 2
  rollout:
    strategy:
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
      type: RollingUpdate
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: shop-mfzclgq7tzjr
      cluster.x-k8s.io/deployment-name: web-5jho4qstkern
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: shop-mfzclgq7tzjr
        cluster.x-k8s.io/deployment-name: web-5jho4qstkern
        xcluster.dev/pool: web
    spec:
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: web-5jho4qstkern-2jggewll45
      clusterName: shop-mfzclgq7tzjr
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: IBMPowerVSMachineTemplate
        name: web-5jho4qstkern-gvx5othrdm
      version: v1.33.1
status:
  availableReplicas: 2
  conditions:
  - lastTransitionTime: "2026-01-01T00:00:00Z"
    message: ""
    reason: Available
    status: "True"
    type: Available
  - lastTransitionTime: "2026-01-01T00:00:00Z"
    message: ""
    reason: NotRollingOut
    status: "False"
    type: RollingOut
  - lastTransitionTime: "2026-01-01T00:00:00Z"
    message: ""
    reason: NotScalingUp
    status: "False"
    type: ScalingUp
  - lastTransitionTime: "2026-01-01T00:00:00Z"
    message: ""
    reason: Ready
    status: "True"
    type: MachinesReady
  observedGeneration: 1
  readyReplicas: 2
  replicas: 2
  upToDateReplicas: 2
  versions:
  - replicas: 2
    version: v1.33.1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  annotations:
    crossplane.io/composition-resource-name: xcluster.health.pool.batch.g1
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: shop-mfzclgq7tzjr
    xcluster.dev/cluster: mfzclgq7tzjrml2q5575
    xcluster.dev/pool: batch
  name: batch-kwqa2wh4damd
  namespace: crossplane-system
spec:
  checks:
    nodeStartupTimeoutSeconds: 3600
    unhealthyNodeConditions:
    - status: "False"
      timeoutSeconds: 600
      type: Ready
    - status: Unknown
      timeoutSeconds: 600
      type: Ready
  clusterName: shop-mfzclgq7tzjr
  remediation:
    triggerIf:
      unhealthyLessThanOrEqualTo: 2
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: shop-mfzclgq7tzjr
      cluster.x-k8s.io/deployment-name: batch-kwqa2wh4damd
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  annotations:
    crossplane.io/composition-resource-name: xcluster.health.pool.web.g1
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: shop-mfzclgq7tzjr
    xcluster.dev/cluster: mfzclgq7tzjrml2q5575
    xcluster.dev/pool: web
  name: web-5jho4qstkern
  namespace: crossplane-system
spec:
  checks:
    nodeStartupTimeoutSeconds: 3600
    unhealthyNodeConditions:
    - status: "False"
      timeoutSeconds: 600
      type: Ready
    - status: Unknown
      timeoutSeconds: 600
      type: Ready
  clusterName: shop-mfzclgq7tzjr
  remediation:
    triggerIf:
      unhealthyLessThanOrEqualTo: 2
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: shop-mfzclgq7tzjr
      cluster.x-k8s.io/deployment-name: web-5jho4qstkern
