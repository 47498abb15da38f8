apiVersion: xcluster.dev/v1alpha1
kind: XCluster
metadata:
  name: lab
spec:
  provider: proxmox
  proxmox:
    hosts: [pve1, pve2, pve3]
    templateId: 9000
    templateHost: pve1
    datastore: ceph
    snippet: cephfs:snippets/lab-agent.yaml
  pools:
  - name: work
    size: 4cpu-8gb
    diskGB: 60
    count: 3
  - name: build
    size: 8cpu-32gb
    count: 1
    proxmox:
      hosts: [pve3]
      cpuType: host
