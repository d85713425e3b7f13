package host

import "syscall"

// dieWithParent covers a plugin that is frozen, or ignores its standard input.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
