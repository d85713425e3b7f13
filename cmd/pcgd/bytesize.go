package main

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// byteSize is a flag such as 512MiB or 1.5G. Its units are powers of 1024, however spelled.
type byteSize int64

var sizePattern = regexp.MustCompile(`^([0-9]{1,15}(?:\.[0-9]+)?) *(?:([kmgt])i?)?b?$`)

func (s *byteSize) Type() string { return "SIZE" }

func (s *byteSize) String() string {
	if *s == 0 {
		return "0"
	}
	return fmt.Sprintf("%dMiB", *s>>20)
}

func (s *byteSize) Set(text string) error {
	const largest = 1 << 60
	if m := sizePattern.FindStringSubmatch(strings.ToLower(text)); m != nil {
		n, _ := strconv.ParseFloat(m[1], 64)
		if m[2] != "" {
			n *= float64(int64(1) << (10 * (1 + strings.Index("kmgt", m[2]))))
		}
		if n >= 1 {
			*s = byteSize(min(n, largest))
			return nil
		}
	}
	return errors.New("write a size above zero, such as 512MiB or 4GiB")
}
