# For provider-proxmox-bpg. Every poll of every VM runs Terraform twice.
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: xcluster-proxmox
spec:
  deploymentTemplate:
    spec:
      selector: {}
      template:
        spec:
          containers:
          - name: package-runtime
            env:
            - {name: PROVIDER_POLL, value: "1h"}
            - {name: PROVIDER_SYNC, value: "6h"}
            resources:
              requests: {cpu: 100m, memory: 256Mi}
              limits: {cpu: "2", memory: 2Gi}
