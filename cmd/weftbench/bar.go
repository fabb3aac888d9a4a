package main

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

const (
	barCells  = 20
	clearLine = "\r\x1b[K"
)

// A bar shows progress on a terminal, and nothing elsewhere.
type bar struct {
	out     *os.File
	columns int // 0 if out is no terminal
}

func newBar(out *os.File) bar {
	size, err := unix.IoctlGetWinsize(int(out.Fd()), unix.TIOCGWINSZ)
	if err != nil {
		return bar{}
	}
	if size.Col == 0 {
		size.Col = 80
	}
	return bar{out, int(size.Col)}
}

func (b bar) show(done float64, doing string) {
	if b.columns > 0 {
		line := fmt.Sprintf("[%-*s] %3.0f%% %s", barCells, strings.Repeat("#", int(done*barCells)), 100*done, doing)
		fmt.Fprintf(b.out, "%s%.*s", clearLine, b.columns-1, line)
	}
}

func (b bar) clear() {
	if b.columns > 0 {
		fmt.Fprint(b.out, clearLine)
	}
}
