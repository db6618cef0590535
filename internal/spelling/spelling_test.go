package spelling

import (
	"fmt"
	"testing"
)

func TestClosest(t *testing.T) {
	names := []string{"default", "trident-controller", "trident-operator", "trydent", "sa"}
	for name, want := range map[string]string{
		"trident-opertor": "[trident-operator]", "Trident": "[trydent]", "trident": "[trydent trident-operator trident-controller]",
		"prod-trident-operator": "[trident-operator]", "so": "[]", "velero": "[]",
	} {
		if got := fmt.Sprint(Closest(name, names)); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestMatches(t *testing.T) {
	for _, c := range []struct {
		pattern, text string
		want          bool
	}{{"*webhook", "kyverno:webhook", true}, {"*webhook", "webhooks", false}, {"a*b*c", "a/b/b/c", true}, {"?*", "", false}, {"?*", "x", true}, {"", "", true}, {"*", "", true}} {
		if got := Matches(c.pattern, c.text); got != c.want {
			t.Errorf("%+v gave %v", c, got)
		}
	}
}
