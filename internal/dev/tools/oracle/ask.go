package main

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
)

// ask runs one of llama.cpp's programs and gives all that it printed.
func ask(program string, args ...string) (string, error) {
	out, err := exec.CommandContext(context.Background(), program, args...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s %v: %w\n%s", program, args, err, out[max(len(out)-700, 0):])
	}
	return string(out), nil
}

func askBuild() (string, error) {
	out, err := ask("llama-fit-params", "--version")
	if err != nil {
		return "", err
	}
	match := regexp.MustCompile(`version: (.+)`).FindStringSubmatch(out)
	if match == nil {
		return "", fmt.Errorf("llama.cpp names no version in %q", out)
	}
	return match[1], nil
}

// sum adds up the numbers that the pattern's group finds in a log.
func sum(pattern *regexp.Regexp, log string) (total float64) {
	for _, match := range pattern.FindAllStringSubmatch(log, -1) {
		n, _ := strconv.ParseFloat(match[1], 64) // the patterns match only numbers
		total += n
	}
	return total
}
