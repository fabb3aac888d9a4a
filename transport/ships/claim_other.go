//go:build !amd64

package ships

func claimLines([]byte) {}
func fetchLine(*byte)   {}
