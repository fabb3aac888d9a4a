//go:build !linux

package switching

import "net"

// sameUser trusts nobody: only Linux has the sockets that a switch needs.
func sameUser(*net.UnixConn) bool { return false }
