// Command krew writes the release archives and their krew manifest into dist. Its arguments are OS/ARCH pairs.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
)

func main() {
	r := release{root: ".", out: "dist", build: goBuild}
	flag.StringVar(&r.version, "version", "", "the release, as vX.Y.Z")
	flag.StringVar(&r.url, "url", "", "where the archives will be downloaded from")
	flag.Parse()
	if err := r.write(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

// goBuild writes a static, stripped binary.
func goBuild(goos, goarch, version, path string) error {
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X main.version="+version, "-o", path, "./cmd/kubectl-rbacdoctor")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch)
	cmd.Stderr = os.Stderr
	return cmd.Run()
}
