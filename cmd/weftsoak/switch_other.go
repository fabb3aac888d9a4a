//go:build !linux

package main

import "errors"

func switchPorts() ([]port, error) { return nil, errors.New("a soak needs Linux") }
