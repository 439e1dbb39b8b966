package proposal

import (
	"slices"

	"github.com/corehours/corehours/calc/exact"
)

func sum[T any](items []T, value func(T) exact.Num) exact.Num {
	var total exact.Num
	for _, item := range items {
		total = total.Add(value(item))
	}
	return total
}

func each[T, U any](items []T, value func(T) U) []U {
	all := make([]U, len(items))
	for i, item := range items {
		all[i] = value(item)
	}
	return all
}

func where[T any](items []T, holds func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !holds(item) })
}

func every[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

// distinct lists the values that are not zero, each once.
func distinct[T any, U comparable](items []T, value func(T) U) []U {
	var all []U
	var zero U
	seen := map[U]bool{zero: true}
	for _, item := range items {
		if v := value(item); !seen[v] {
			seen[v], all = true, append(all, v)
		}
	}
	return all
}

func alike[T comparable](rows []entry, value func(entry) T) bool {
	first := value(rows[0])
	return every(rows[1:], func(e entry) bool { return value(e) == first })
}
