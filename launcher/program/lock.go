package program

import (
	"os"
	"strings"
	"syscall"
)

// Lock returns a lasting folder in the cache for what is built under a name. Other processes that ask for
// it wait until unlock is called.
func Lock(name string) (folder string, unlock func(), err error) {
	key, _ := digest(strings.NewReader(name)) // reading a string cannot fail
	if folder, err = entry(key); err != nil {
		return "", nil, err
	}
	lock, err := os.Open(folder)
	if err != nil {
		return "", nil, err
	}
	// Some network file systems cannot lock a folder. There two may build at once.
	_ = syscall.Flock(int(lock.Fd()), syscall.LOCK_EX)
	return folder, func() { lock.Close() }, nil
}
