package scenario

import (
	"slices"
	"strconv"
	"strings"

	"github.com/corehours/corehours/calc/internal/model/grid/gridkey"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/model/wynton/wyntonkey"
	"github.com/corehours/corehours/calc/internal/rowkey"
)

// rowKeyRank holds every model's row keys, each with its place in a link. It is never changed.
var rowKeyRank = rank(plankey.Row(), wyntonkey.Row(), gridkey.Row())

// rank merges the models' keys, keeping the order of each.
func rank(models ...[]rowkey.Key) map[string]int {
	var names []string
	for _, keys := range models {
		before := len(names)
		for _, key := range slices.Backward(keys) {
			if at := slices.Index(names, key.Name); at >= 0 {
				before = at
			} else {
				names = slices.Insert(names, before, key.Name)
			}
		}
	}
	ranks := make(map[string]int, len(names))
	for i, name := range names {
		ranks[name] = i
	}
	return ranks
}

// Key is the link key of a field in a row, counted from 0: cores, cores.2, cores.3.
func Key(name string, row int) string {
	if row == 0 {
		return name
	}
	return name + "." + strconv.Itoa(row+1)
}

// SplitKey undoes Key. The row is −1 for a key that belongs to no row, and
// MaxRows for one past the limit.
func SplitKey(key string) (name string, row int) {
	name, suffix, suffixed := strings.Cut(key, ".")
	if _, inRow := rowKeyRank[name]; !inRow {
		return key, -1
	}
	if !suffixed {
		return name, 0
	}
	if strings.Trim(suffix, "0123456789") != "" || strings.Trim(suffix, "0") == "" {
		return key, -1
	}
	number, err := strconv.Atoi(suffix)
	if err != nil || number > MaxRows {
		return name, MaxRows
	}
	return name, number - 1
}

// Locate is SplitKey for this scenario, whose card may have claimed a row's key for the whole plan.
func (s Scenario) Locate(key string) (name string, row int) {
	if slices.Contains(s.claimed, key) {
		return key, -1
	}
	return SplitKey(key)
}

// Claiming returns the scenario with these keys, and no others, held by the whole plan although
// rows have them too. That is how a card's coefficient keeps its name when a later release gives
// rows a key of the same name.
func (s Scenario) Claiming(keys ...string) Scenario {
	s.claimed = nil
	for _, key := range keys {
		if _, row := SplitKey(key); row != 0 {
			continue
		}
		if len(s.Rows) > 0 && s.Rows[0].Get(key) != "" {
			s.Fields = s.Fields.With(key, s.Rows[0].Get(key))
			s = s.With(key, "")
		}
		s.claimed = append(s.claimed, key)
	}
	return s
}

// Stem is a key or a figure's name without its pool, machine or number: budget, of budget.gpu@lumi.
func Stem(key string) string {
	if end := strings.IndexAny(key, ".@"); end >= 0 {
		return key[:end]
	}
	return key
}
