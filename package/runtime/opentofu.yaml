# For provider-opentofu. Every poll of every Workspace runs a plan.
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: xcluster-opentofu
spec:
  deploymentTemplate:
    spec:
      selector: {}
      template:
        spec:
          containers:
          - name: package-runtime
            env:
            - {name: CROSSPLANE_OPENTOFU_PROVIDER_POLL, value: "1h"}
            - {name: CROSSPLANE_OPENTOFU_PROVIDER_SYNC, value: "6h"}
            resources:
              requests: {cpu: 100m, memory: 256Mi}
              limits: {cpu: "2", memory: 2Gi}
