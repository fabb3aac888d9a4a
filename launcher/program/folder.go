package program

import "strings"

// Folder returns a lasting folder in the cache, for what is built from the things that key names.
func Folder(key string) (string, error) {
	d, _ := digest(strings.NewReader(key))
	return entry(d)
}
