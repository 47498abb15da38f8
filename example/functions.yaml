# For crossplane render. The Development runtime calls a function that is already running, on localhost:9443 by default.
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-xcluster
  annotations:
    render.crossplane.io/runtime: Development
spec:
  package: registry.example.com/xcluster/function-xcluster:v0.1.0
