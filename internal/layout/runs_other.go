//go:build !amd64

package layout

const hasWideMoves = false

func copyWide(_, _ *byte, _, _, _, _ int) { panic("layout: no wide moves") }
