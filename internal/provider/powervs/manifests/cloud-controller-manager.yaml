apiVersion: v1
kind: ConfigMap
metadata: {name: ibmpowervs-cloud-config, namespace: kube-system}
data:
  ibmpowervs.conf: $CONFIG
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
      annotations: {xcluster.dev/configuration: $HASH}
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
        image: $IMAGE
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
