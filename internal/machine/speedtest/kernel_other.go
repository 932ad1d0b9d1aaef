//go:build !amd64 && !arm64

package speedtest

func kernels() []kernel { return []kernel{sumPlain} }
