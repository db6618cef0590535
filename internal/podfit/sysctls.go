package podfit

import (
	"slices"
	"strings"
)

// safeSysctl reports whether the release lets a pod set the sysctl without an SCC that lists it.
func safeSysctl(name string, release Release) bool {
	first, safe := map[string]Release{
		"kernel.shm_rmid_forced":              firstRelease,
		"net.ipv4.ip_local_port_range":        firstRelease,
		"net.ipv4.ip_unprivileged_port_start": firstRelease,
		"net.ipv4.ping_group_range":           firstRelease,
		"net.ipv4.tcp_syncookies":             firstRelease,
		"net.ipv4.tcp_fin_timeout":            16,
		"net.ipv4.tcp_keepalive_intvl":        16,
		"net.ipv4.tcp_keepalive_probes":       16,
		"net.ipv4.tcp_keepalive_time":         16,
		"net.ipv4.ip_local_reserved_ports":    21,
		"net.ipv4.tcp_rmem":                   21,
		"net.ipv4.tcp_wmem":                   21,
	}[name]
	return safe && release.has(first)
}

func (d *Demands) addSysctl(name string, safe bool) {
	d.sysctls = appendNew(d.sysctls, name)
	if !safe {
		d.unsafeSysctls = appendNew(d.unsafeSysctls, name)
	}
}

// allowsSysctl refuses a forbidden sysctl even if it is safe, and wants an unsafe one listed.
func (p *Policy) allowsSysctl(name string, safe bool) bool {
	matches := func(pattern string) bool {
		prefix, open := strings.CutSuffix(pattern, wildcard)
		return pattern == name || open && strings.HasPrefix(name, prefix)
	}
	return !slices.ContainsFunc(p.ForbiddenSysctls, matches) && (safe || slices.ContainsFunc(p.UnsafeSysctls, matches))
}
