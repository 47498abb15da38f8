package main

import (
	"fmt"
	"testing"
	"time"

	"xcluster.dev/function-xcluster/internal/engine"
	"xcluster.dev/function-xcluster/internal/provider/catalog"
)

// BenchmarkEngine is a call without gRPC, for profiles. Time and bytes a pool should not grow with the pools.
func BenchmarkEngine(b *testing.B) {
	for _, pools := range []int{3, 10, 100, 200} {
		b.Run(fmt.Sprintf("pools=%d", pools), func(b *testing.B) {
			req, err := convergedRequest(b.Context(), pools)
			if err != nil {
				b.Fatal(err)
			}
			e := engine.New(catalog.Providers(), time.Now)
			b.ReportAllocs()
			for b.Loop() {
				if outcome := e.Run(b.Context(), req); outcome.Failure != nil {
					b.Fatal(outcome.Failure.Message)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*pools), "ns/pool")
		})
	}
}
