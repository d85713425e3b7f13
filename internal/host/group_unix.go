//go:build unix

package host

import (
	"os"
	"os/exec"
	"syscall"
)

// group is a plugin and whatever it starts.
type group struct {
	leader *os.Process
	untie  func()
}

// startGroup also keeps the terminal's Ctrl-C from the plugin: the host decides when it stops.
func startGroup(cmd *exec.Cmd) (group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return group{}, err
	}
	return group{cmd.Process, tieGroup(cmd.Process.Pid)}, nil
}

func (g group) kill() {
	_ = syscall.Kill(-g.leader.Pid, syscall.SIGKILL)
	_ = g.leader.Kill() // it may have moved to another group
	g.untie()
}
