package page

import (
	"github.com/corehours/corehours/app/internal/host"
	"github.com/corehours/corehours/app/internal/task"
)

// A pending is a request to the worker whose answer is still wanted. A newer request in its place
// cancels it.
type pending struct{ stop func() }

// cancel does nothing once the answer has come.
func (w *pending) cancel() {
	if w.stop != nil {
		w.stop()
	}
	w.stop = nil
}

// ask has the worker do a task.
func (p *page) ask(slot *pending, request task.Request, done func(task.Answer)) {
	p.send(slot, request, host.Work{Done: func(answer []byte, err error) {
		done(readAnswer(answer, err))
	}})
}

// send is ask for a caller that has a file to read, or that decodes the answer later.
func (p *page) send(slot *pending, request task.Request, work host.Work) {
	slot.cancel()
	for _, card := range p.Start.Cards {
		request.Hosted = append(request.Hosted, card.Text)
	}
	work.Request = task.Encode(request)
	slot.stop = p.browser.Send(work)
}

// readAnswer gives an answer with only its Problem for a worker that cannot load, or has died.
func readAnswer(encoded []byte, err error) (answer task.Answer) {
	if err == nil {
		answer, err = task.Decode[task.Answer](encoded)
	}
	if err != nil {
		return task.Answer{Problem: err.Error()}
	}
	return answer
}
