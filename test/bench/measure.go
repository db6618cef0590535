package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// times returns the median time of each command.
func (b *bench) times(runs int, commands ...[]string) []time.Duration {
	return b.medians(runs, commands, func(elapsed time.Duration, _ *os.ProcessState) time.Duration { return elapsed })
}

// cpuTimes returns the median processor time of each command.
func (b *bench) cpuTimes(runs int, commands ...[]string) []time.Duration {
	return b.medians(runs, commands, func(_ time.Duration, ended *os.ProcessState) time.Duration {
		return ended.UserTime() + ended.SystemTime()
	})
}

// medians runs the commands in turns, so that a busy moment hits them alike.
func (b *bench) medians(runs int, commands [][]string, measure func(elapsed time.Duration, ended *os.ProcessState) time.Duration) []time.Duration {
	samples, medians := make([][]time.Duration, len(commands)), make([]time.Duration, len(commands))
	for range runs {
		for i, command := range commands {
			cmd, start := exec.Command(command[0], command[1:]...), time.Now()
			if out, err := cmd.CombinedOutput(); err != nil {
				b.check(fmt.Errorf("%v: %w\n%.2000s", command, err, out))
				return medians
			}
			samples[i] = append(samples[i], measure(time.Since(start), cmd.ProcessState))
		}
	}
	for i := range samples {
		slices.Sort(samples[i])
		medians[i] = samples[i][runs/2]
	}
	return medians
}

// memory returns a command's peak resident memory. It watches /proc, since a child's rusage includes its parent's peak.
func (b *bench) memory(command []string, stdin io.Reader) string {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdin = stdin
	if b.check(cmd.Start()); b.err != nil {
		return ""
	}
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	for peak := 0; ; {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
		if _, rest, found := strings.Cut(string(status), "VmHWM:"); found {
			_, _ = fmt.Sscan(rest, &peak)
		}
		select {
		case err := <-done:
			if b.check(err); peak == 0 {
				return "not measured on this system"
			}
			return fmt.Sprintf("%d MiB", peak>>10)
		case <-time.After(2 * time.Millisecond):
		}
	}
}

func ratio(a, b time.Duration) string {
	return fmt.Sprintf("%.2fx (%s against %s)", float64(a)/float64(b), a.Round(time.Millisecond), b.Round(time.Millisecond))
}
