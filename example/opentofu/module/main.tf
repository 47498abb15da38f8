# A module that keeps the contract and needs no cloud: terraform_data stands in for the control plane and the pools.
# docs/providers/opentofu.md describes each variable and output.

variable "cluster" {
  type = object({
    name    = string
    version = string
    tags    = optional(map(string), {})
  })
}

variable "pools" {
  type = map(object({
    name        = string
    size        = string
    version     = string
    count       = optional(number)
    autoscaling = optional(object({ min = number, max = number, initial = number }))
    spot        = optional(bool, false)
    disk_gb     = optional(number)
    zones       = optional(list(string), [])
    labels      = map(string)
    taints      = optional(list(object({ key = string, value = optional(string, ""), effect = string })), [])
  }))
}

# The catalogue lets an XCluster set this one.
variable "location" {
  type = string
}

# The catalogue sets this one itself.
variable "domain" {
  type    = string
  default = "invalid"
}

resource "terraform_data" "control_plane" {
  input = merge(var.cluster, { location = var.location })
}

resource "terraform_data" "pool" {
  for_each = var.pools

  # Nothing autoscales these pools, so they stay at their initial count.
  input = merge(each.value, { nodes = coalesce(each.value.count, try(each.value.autoscaling.initial, null)) })

  # A real pool refers to its cluster. Refer to the id only, or every edit of the control plane shows in each pool's plan.
  triggers_replace = terraform_data.control_plane.id
}

# Outputs come from the resources and never from the variables, so that they tell what exists.

output "kubernetes_version" {
  value = terraform_data.control_plane.output.version
}

output "pools" {
  value = {
    for key, pool in terraform_data.pool : key => {
      nodes   = pool.output.nodes
      size    = pool.output.size
      version = pool.output.version
    }
  }
}

output "kubeconfig" {
  sensitive = true
  value = yamlencode({
    apiVersion      = "v1"
    kind            = "Config"
    current-context = "demo"
    clusters        = [{ name = "demo", cluster = { server = "https://${terraform_data.control_plane.output.name}.${var.domain}" } }]
    contexts        = [{ name = "demo", context = { cluster = "demo", user = "demo" } }]
    users           = [{ name = "demo", user = {} }]
  })
}
