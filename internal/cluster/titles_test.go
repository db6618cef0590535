package cluster

import "testing"

func TestLasting(t *testing.T) {
	for title, want := range map[string]string{
		"Pod web/api-7d9f8c6b5-x7k2p": "Pod web/api", "Pod web/run-abcde": "Pod web/run", "Pod web/db-0": "Pod web/db", "ReplicaSet web/api-bcdfghjklm": "ReplicaSet web/api",
		"Job web/backup-29401234": "Job web/backup", "Job web/db-migrate": "Job web/db-migrate", "Job web-1/migrate": "Job web-1/migrate", "Deployment web/api-2": "Deployment web/api-2",
	} {
		if got := Lasting([]string{title})[0]; got != want {
			t.Errorf("%s: got %s", title, got)
		}
	}
}
