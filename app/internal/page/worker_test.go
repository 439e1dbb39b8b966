package page

import (
	"errors"
	"io"
	"testing"

	"github.com/corehours/corehours/app/internal/host"
	"github.com/corehours/corehours/app/worker"
)

// A pretendWorker runs the real worker's code at once, unless a test holds it back or breaks it.
type pretendWorker struct {
	worker.Worker
	held    bool
	queue   []func()
	failure error
	prints  int
}

func (v *visit) Send(work host.Work) (cancel func()) {
	w, cancelled := &v.worker, false
	w.queue = append(w.queue, func() {
		switch {
		case cancelled:
		case w.failure != nil:
			work.Done(nil, w.failure)
		default:
			work.Done(w.Answer(work.Request, io.NewSectionReader(work.File.Content, 0, work.File.Size)), nil)
		}
	})
	if !w.held {
		w.release()
	}
	return func() { cancelled = true }
}

func (w *pretendWorker) release() {
	queue := w.queue
	w.held, w.queue = false, nil
	for _, answer := range queue {
		answer()
	}
}

func (v *visit) Print() { v.worker.prints++ }

func TestAFailedWorkerIsReportedWhereItWasNeeded(t *testing.T) {
	for name, use := range map[string]func(v *visit){
		"import": func(v *visit) { v.drop("job.sh", "#SBATCH -n 8 -t 60\n") },
		"export": func(v *visit) { v.press("view", "proposal") },
		"header": func(v *visit) { v.press("unfold", "header") },
		"card": func(v *visit) {
			v.page.Pressed("dialog", "editor")
			v.drop("slurm.conf", "PartitionName=work TRESBillingWeights=CPU=1\n")
		},
	} {
		t.Run(name, func(t *testing.T) {
			v := open(t, "site=csuc&cores=1&time=1h")
			v.worker.failure = errors.New("The worker is gone.")
			use(v)
			v.wantText("The worker is gone.")
			v.page.Pressed("close", "")
			v.page.Pressed("view", "plan")
			v.fill("cores", "2")
			v.wantTotal("2")
		})
	}
}

func TestOnlyTheLatestHeaderIsShown(t *testing.T) {
	v := open(t, "site=csuc&cores=1&time=1h")
	v.worker.held = true
	v.press("unfold", "header")
	v.fill("cores", "7")
	v.worker.queue[0], v.worker.queue[len(v.worker.queue)-1] = v.worker.queue[len(v.worker.queue)-1], v.worker.queue[0]
	v.worker.release()
	v.wantText("=7")
}

func TestARowsHeaderIsOfferedWhereItsOwnMachineHasAScheduler(t *testing.T) {
	v := open(t, "site=any&cores=1&time=1h&on.2=derecho&nodes.2=2&time.2=1h")
	v.press("open-row", "0")
	if v.find("data-arg", "header") != nil {
		t.Error("a machine with no card has a header")
	}
	v.press("open-row", "1")
	v.press("unfold", "header")
	v.wantText("#PBS")
}
