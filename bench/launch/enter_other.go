//go:build !linux

package launch

import "errors"

func enter([]string) error { return errors.New("emulated hosts need Linux") }
