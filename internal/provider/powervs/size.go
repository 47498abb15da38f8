package powervs

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
)

// Each size has one spelling, so that a policy can list it and a respelling rolls nothing.
var sizePattern = regexp.MustCompile(`^(s922|e980|s1022|e1050|e1080)-(shared|capped|dedicated)-((?:0|[1-9]\d{0,2})(?:\.(?:25|5|75))?)x([1-9]\d{0,4})$`)

// A size is the part of a machine's spec that a pool's size stands for.
type size struct {
	SystemType    string `json:"systemType"`
	ProcessorType string `json:"processorType"`
	Processors    string `json:"processors"`
	MemoryGiB     int    `json:"memoryGiB"`
}

func parseSize(text string) (size, error) {
	parts := sizePattern.FindStringSubmatch(text)
	if parts == nil {
		return size{}, errors.New("must be <system>-<shared, capped or dedicated>-<processors>x<GiB>, such as s922-shared-0.5x8, " +
			"with processors in steps of 0.25 and one of the systems s922, e980, s1022, e1050 and e1080")
	}
	s := size{SystemType: parts[1], ProcessorType: strings.ToUpper(parts[2][:1]) + parts[2][1:], Processors: parts[3]}
	s.MemoryGiB, _ = strconv.Atoi(parts[4])
	switch {
	case s.Processors == "0" || s.MemoryGiB < 2:
		return size{}, errors.New("must have at least 0.25 processors and 2 GiB")
	case s.ProcessorType == "Dedicated" && strings.Contains(s.Processors, "."):
		return size{}, errors.New("must have a whole number of dedicated processors")
	}
	return s, nil
}
