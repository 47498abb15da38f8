# For crossplane-contrib's provider-aws, which drives caches with driver: classic.
# Each step of a change to a cache can wait for one poll.
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: xcluster-aws-classic
spec:
  deploymentTemplate:
    spec:
      selector: {}
      template:
        spec:
          containers:
          - name: package-runtime
            env:
            - {name: CROSSPLANE_AWS_PROVIDER_POLL, value: "5m"}
            - {name: CROSSPLANE_AWS_PROVIDER_SYNC, value: "6h"}
            resources:
              requests: {cpu: 100m, memory: 256Mi}
