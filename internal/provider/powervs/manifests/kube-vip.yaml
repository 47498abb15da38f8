apiVersion: v1
kind: Pod
metadata: {name: kube-vip, namespace: kube-system}
spec:
  hostNetwork: true
  containers:
  - name: kube-vip
    image: $IMAGE
    args: [manager]
    env:
    - {name: address, value: $ADDRESS}
    - {name: port, value: $PORT}
    - {name: vip_cidr, value: $PREFIX_LENGTH}
    - {name: vip_interface, value: $INTERFACE}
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
