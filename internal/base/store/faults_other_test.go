//go:build !linux

package store

func dropRoot() {}
