apiVersion: xcluster.dev/v1alpha1
kind: XCluster
metadata:
  name: builds
spec:
  provider: aks
  region: westeurope
  version: "1.33"
  deletionProtection: true
  driftCheckInterval: 1h
  maintenanceWindow: {cron: "0 2 * * SAT", duration: 4h, timeZone: Europe/Berlin}
  pools:
  - name: system
    size: Standard_D4s_v5
    count: 2
  - name: ci
    size: Standard_D8s_v5
    autoscaling: {min: 2, max: 20}
    overrides: {maxPods: 50}
    schedules:
    - {name: night, start: "0 20 * * *", end: "0 7 * * MON-FRI", timeZone: Europe/Berlin, count: 0}
