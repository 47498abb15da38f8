# For Upbound's provider-civo.
# The poll stays short because a rollout waits on it. spec.driftCheckInterval slows the resources that are at rest.
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: xcluster-civo
spec:
  deploymentTemplate:
    spec:
      selector: {}
      template:
        spec:
          containers:
          - name: package-runtime
            env:
            - {name: PROVIDER_POLL, value: "10m"}
            - {name: PROVIDER_SYNC, value: "6h"}
            resources:
              requests: {cpu: 100m, memory: 256Mi}
