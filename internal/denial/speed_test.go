package denial

import (
	"strings"
	"testing"
)

const forbidden = `pods "p" is forbidden: User "u" cannot get resource "pods" in API group "" in the namespace "a"`

func BenchmarkParse(b *testing.B) {
	parser := NewParser()
	for b.Loop() {
		parser.Parse(forbidden)
	}
}

func BenchmarkScan(b *testing.B) {
	const healthy = `I0102 03:04:05.000000 1 controller.go:1] "Reconciled the cluster role binding" namespace="shop" name="web" service="api" status="Ready" resource="deployments"` + "\n"
	for name, log := range map[string]string{
		"healthy": strings.Repeat(healthy, 50_000),
		"denials": strings.Repeat("E0102 03:04:05.000000 1 main.go:1] "+forbidden+"\n", 5000),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(log)))
			for b.Loop() {
				if _, err := NewScanner(nil).Scan("", strings.NewReader(log)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
