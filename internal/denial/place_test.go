package denial

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

const refused = `pods is forbidden: User "dev" cannot list resource "pods" in API group "" at the cluster scope`

func TestTheTimeOfADenial(t *testing.T) {
	for text, want := range map[string]string{
		"2030-01-02T03:04:05.123456789Z E0102 09:09:09.000000 1 a.go:1] " + refused: "2030-01-02T03:04:05Z",
		"E0102 03:04:05.000000 1 a.go:1] " + refused:                                "01-02T03:04:05",
		"2030/01/02 03:04:05 " + refused:                                            "2030-01-02T03:04:05",
		"[2030-01-02 03:04:05,000] failed:\n  " + refused:                           "2030-01-02T03:04:05",
		"Jan  2 03:04:05 node k3s[1]: " + refused:                                   "01-02T03:04:05",
		`time="2030-01-02T05:04:05+02:00" msg=` + strconv.Quote(refused):            "2030-01-02T03:04:05Z",
		`{"ts":1893553445.5,"error":` + strconv.Quote(refused) + "}":                "2030-01-02T03:04:05Z",
		`{"error":` + strconv.Quote(refused) + `,"time":"2030-01-02T03:04:05Z"}`:    "2030-01-02T03:04:05Z",
		refused + " (the object was created at 2030-01-02T03:04:05Z)":               "",
	} {
		if got := scan(t, text).Denials[0].LastAt.String(); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestTheLineOfADenial(t *testing.T) {
	random, scanner := rand.New(rand.NewPCG(1, 1)), NewScanner(nil)
	noise := []string{"I0102 03:04:05.000000 1 a.go:1] all is well\n", "\n", "\tat a.b.C(D.java:1)\r\n", "level=info msg=\"permission checks are on\"\n"}
	for range 30 {
		var text strings.Builder
		lines := random.IntN(20_000)
		for range lines {
			text.WriteString(noise[random.IntN(len(noise))])
		}
		found, err := scanner.Scan("log", strings.NewReader(text.String()+strings.Repeat("E0102 03:04:06.000000 1 a.go:1] "+refused+"\n", 2)))
		if err != nil || len(found.Denials) != 1 || found.Denials[0].Count != 2 || found.Denials[0].Location.Line != lines+1 {
			t.Fatalf("want line %d, got %+v (%v)", lines+1, found.Denials[0].Location, err)
		}
	}
}
