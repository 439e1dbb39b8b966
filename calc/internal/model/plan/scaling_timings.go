package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/unit"
)

const mostTimings = 50

// A timing is one measured run: its size, and its time or else its speed.
type timing struct {
	size, hours exact.Num
	speed       typed.Speed
	// bare says that the measurement had no unit, and was taken as hours.
	bare bool
}

func (t timing) isSpeed() bool { return t.speed.Unit != unit.None }

// timings are measured runs in order of size.
type timings struct {
	runs []timing
	// of is what the sizes count, and unit that of a bare measurement. Each is as the field, a
	// heading or a line says, or empty.
	of   unit.Unit
	unit string
	// headed says that the first line is a heading.
	headed bool
}

// read takes lines of a size and a time or speed, typed or pasted from a spreadsheet.
func (all *timings) read(text string) error {
	number := 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(strings.ReplaceAll(line, "\u3000", " "))
		var err error
		switch {
		case line == "":
		case len(all.runs) == 0 && !all.headed && !strings.ContainsFunc(line, unicode.IsDigit):
			err = all.readHeading(line)
		case len(all.runs) == mostTimings:
			return fmt.Errorf("Line %d is past the limit of %d measurements.", number, mostTimings)
		default:
			err = all.readLine(line)
		}
		if err != nil {
			return fmt.Errorf("Line %d: %w", number, err)
		}
	}
	if all.headed && len(all.runs) == 0 {
		return errors.New(
			"There is no measurement here. Write the nodes and then the time, such as “4 2h 30min”.")
	}
	sort.SliceStable(all.runs, func(a, b int) bool { return all.runs[b].size.Above(all.runs[a].size) })
	return nil
}

// readHeading takes the hardware and a unit of speed from a line such as "GPUs, Performance
// (ns/day)".
func (all *timings) readHeading(line string) error {
	all.headed = true
	var of unit.Unit
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(",;()[]#", r)
	}) {
		of = cmp.Or(of, typed.HardwareOf(word))
		if _, err := typed.ReadSpeed("1 "+word, nil); err == nil {
			all.unit = cmp.Or(all.unit, word)
		}
	}
	return all.countIn(of)
}

func (all *timings) countIn(of unit.Unit) error {
	if of != unit.None && all.of != unit.None && quantityOf(of) != quantityOf(all.of) {
		return fmt.Errorf("This counts %s, and the sizes are in %s. Give them all in one.", of, all.of)
	}
	all.of = cmp.Or(all.of, of)
	return nil
}

// cutSize splits "8 cores, 298 ns/day" after the size and its word.
func cutSize(line string) (size string, of unit.Unit, measured string) {
	for _, separator := range []string{"\t", ";", " ", ","} {
		if before, after, found := strings.Cut(line, separator); found {
			size, measured = strings.TrimSpace(before), strings.TrimSpace(after)
			break
		}
	}
	if count, word, found := strings.Cut(size, " "); found && typed.HardwareOf(word) != unit.None {
		return count, typed.HardwareOf(word), measured
	}
	word, rest, _ := strings.Cut(measured, " ")
	if of = typed.HardwareOf(strings.TrimRight(word, ",:")); of != unit.None {
		return size, of, rest
	}
	return strings.TrimRight(size, ",:"), unit.None, measured
}

func (all *timings) readLine(line string) error {
	size, of, measured := cutSize(line)
	if measured == "" {
		return errors.New(
			"Write the nodes and then the time or speed, such as “4 2h 30min” or “4 80 ns/day”.")
	}
	count, err := typed.Count(size)
	if err := cmp.Or(err, all.countIn(of)); err != nil {
		return err
	}
	t, err := all.readMeasurement(measured)
	t.size = count
	switch {
	case err != nil:
		return err
	case count.IsZero() || (t.hours.IsZero() && !t.isSpeed()):
		return errors.New("The size and the time must be more than 0.")
	case slices.ContainsFunc(all.runs, func(other timing) bool { return other.size.Equal(count) }):
		return fmt.Errorf("That number of %s has a measurement already. Keep one, such as the median.",
			cmp.Or(all.of, unit.Nodes))
	case len(all.runs) > 0 && t.speed.Unit != all.runs[0].speed.Unit:
		return errors.New("This is in another unit than the first measurement. " +
			"Give times on every line, or speeds in one unit.")
	}
	all.runs = append(all.runs, t)
	return nil
}

func (all *timings) readMeasurement(text string) (t timing, err error) {
	_, notBare := typed.Decimal(text)
	bare := notBare == nil || typed.HasTwoReadings(notBare)
	switch {
	case bare && all.unit != "":
		text += " " + all.unit
	case bare && all.headed:
		// The heading may say seconds, and a bare number is read as hours.
		return t,
			errors.New("Under a heading, give each time its unit, such as 90s or 2.5h, or fill in the unit.")
	default:
		t.bare = bare
	}
	t.hours, err = typed.Hours(text)
	if err == nil {
		return t, nil
	}
	speed, notSpeed := typed.ReadSpeed(text, nil)
	if _, below, _ := strings.Cut(text, "/"); notSpeed != nil &&
		!strings.ContainsFunc(below, unicode.IsLetter) {
		return t, err
	}
	return timing{speed: speed}, notSpeed
}

// lookLikeSpeeds reports whether bare numbers grow with the size as times would not. In weak
// scaling times do creep up, so there the growth must pass the square root of the size's.
func (all *timings) lookLikeSpeeds(weak bool) bool {
	first, last := all.runs[0], all.runs[len(all.runs)-1]
	if !first.bare || !last.bare {
		return false
	}
	growth := last.hours.Quo(first.hours)
	if weak {
		return growth.Mul(growth).Above(last.size.Quo(first.size))
	}
	return growth.Above(exact.Int(1))
}
