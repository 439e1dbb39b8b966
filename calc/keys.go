package calc

import (
	"slices"

	"github.com/corehours/corehours/calc/internal/model/plan"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
)

// The link keys that a form must treat in a way of their own. docs/links.md says what each holds.
const (
	NameKey      = plankey.Name
	GroupKey     = plankey.Group
	OnKey        = plankey.On
	WayKey       = plankey.Way
	PartitionKey = plankey.Partition
	PriorityKey  = plankey.Priority
	OptionalKey  = plankey.Optional
	MachineKey   = plan.MachineKey
)

// IsSize reports whether a row's key is part of a job's size.
func IsSize(key string) bool {
	return slices.Contains([]string{
		plankey.Nodes, plankey.Cores, plankey.GPUs, plankey.Memory, plankey.Disk, plankey.Volume,
	}, key)
}
