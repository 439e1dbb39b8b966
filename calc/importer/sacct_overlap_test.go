package importer_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/calc/importer"
	"github.com/corehours/corehours/calc/internal/calctest"
)

func TestAJobInTwoOutputsCountsOnceAtItsLastState(t *testing.T) {
	// Job 7 runs over the month's end. Job 8 was requeued, and both its runs count.
	months := [][]string{
		{"6|std|1|01:00:00|2026-03-02T00:00:00|COMPLETED", "7|std|10|10:00:00|2026-03-31T14:00:00|RUNNING"},
		{"7|std|10|16:00:00|2026-03-31T14:00:00|COMPLETED", "8|std|2|01:00:00|2026-04-03T00:00:00|REQUEUED",
			"8|std|2|03:00:00|2026-04-04T00:00:00|COMPLETED"},
	}
	output := func(records []string, without []int) importer.File {
		var text strings.Builder
		for _, record := range append([]string{"JobID|Partition|AllocCPUS|Elapsed|Start|State"}, records...) {
			cells := strings.Split(record, "|")
			for _, column := range without {
				cells = slices.Delete(cells, column, column+1)
			}
			text.WriteString(strings.Join(cells, "|") + "\n")
		}
		return importer.File{Reader: strings.NewReader(text.String())}
	}
	c, lacking := calc.New(), [][]int{nil, {4}, {5}, {5, 4}}
	for _, first := range lacking {
		for _, second := range lacking {
			for _, order := range [][2]int{{0, 1}, {1, 0}} {
				got, err := importer.ImportFiles(c, onSite("csuc"), nil,
					output(months[order[0]], first), output(months[order[1]], second))
				if err != nil {
					t.Fatal(err)
				}
				calctest.Expect(t, c.Evaluate(got.Scenario), "total=169")
				if used := got.Used.Get("used"); used != "169" {
					t.Errorf("without the columns %v and %v, %s is used", first, second, used)
				}
				if usage := got.Used.Get("usage"); first == nil && second == nil && usage != "2026-03 1\n2026-04 168" {
					t.Errorf("in the order %v, the usage is %q", order, usage)
				}
			}
		}
	}
}

func TestOnlyFilesOfOneKindAreReadTogether(t *testing.T) {
	_, err := importer.ImportFiles(calc.New(), onSite("csuc"), nil,
		importer.File{Name: "a.txt", Reader: strings.NewReader("JobID|AllocCPUS|Elapsed\n1|1|01:00:00")},
		importer.File{Name: "b.csv", Reader: strings.NewReader("Cores,Hours\n1,1")})
	if err == nil || !strings.Contains(err.Error(), "b.csv") {
		t.Errorf("got %v", err)
	}
}

func TestOutputsOfSacctJSONAreReadTogether(t *testing.T) {
	c := calc.New()
	got, err := importer.ImportFiles(c, onSite("csuc"), nil,
		importer.File{Reader: strings.NewReader(jsonOutput(jsonJob(1, 3600, "")))},
		importer.File{Reader: strings.NewReader(jsonOutput(jsonJob(1, 7200, ""), jsonJob(2, 3600, "")))})
	if err != nil {
		t.Fatal(err)
	}
	calctest.Expect(t, c.Evaluate(got.Scenario), "total=9")
}
