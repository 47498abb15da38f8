package civo

import (
	"fmt"
	"strings"

	"github.com/civo/civogo"

	"xcluster.dev/function-xcluster/internal/civoapi"
	"xcluster.dev/function-xcluster/internal/rollout"
)

// A cost is in the quota's units.
type cost struct {
	instances, cores, megabytes, gigabytes, addresses int
}

// costOf counts a node of an unknown size as an instance only.
func costOf(growth civoapi.Growth, sizes []civogo.InstanceSize) cost {
	total := cost{addresses: growth[civoapi.Address]}
	for name, nodes := range growth {
		if name == civoapi.Address {
			continue
		}
		total.instances += nodes
		if size := findSize(sizes, name); size != nil {
			total.cores += nodes * size.CPUCores
			total.megabytes += nodes * size.RAMMegabytes
			total.gigabytes += nodes * size.DiskGigabytes
		}
	}
	return total
}

// checkQuota names every limit that growth would pass, on top of the usage and of what is promised.
func checkQuota(quota *civogo.Quota, sizes []civogo.InstanceSize, growth, promised civoapi.Growth) *rollout.Objection {
	need, coming := costOf(growth, sizes), costOf(promised, sizes)
	var shortages []string
	for _, limit := range []struct {
		one, many                  string
		need, coming, used, amount int
	}{
		{"instance", "instances", need.instances, coming.instances, quota.InstanceCountUsage, quota.InstanceCountLimit},
		{"CPU core", "CPU cores", need.cores, coming.cores, quota.CPUCoreUsage, quota.CPUCoreLimit},
		{"MB of memory", "MB of memory", need.megabytes, coming.megabytes, quota.RAMMegabytesUsage, quota.RAMMegabytesLimit},
		{"GB of disk", "GB of disk", need.gigabytes, coming.gigabytes, quota.DiskGigabytesUsage, quota.DiskGigabytesLimit},
		{"public address", "public addresses", need.addresses, coming.addresses, quota.PublicIPAddressUsage, quota.PublicIPAddressLimit},
	} {
		left := max(0, limit.amount-limit.used-limit.coming)
		// A limit that the reply leaves out reads as zero.
		if limit.amount <= 0 || limit.need <= left {
			continue
		}
		unit := limit.many
		if limit.need == 1 {
			unit = limit.one
		}
		shortage := fmt.Sprintf("needs %d more %s, the quota leaves %d", limit.need, unit, left)
		if limit.coming > 0 {
			shortage += fmt.Sprintf(" after %d on the way", limit.coming)
		}
		shortages = append(shortages, shortage)
	}
	if len(shortages) == 0 {
		return nil
	}
	return &rollout.Objection{Reason: rollout.ReasonQuotaExceeded, Message: "It " + strings.Join(shortages, "; it ")}
}
