package page

import "slices"

// notify shows a message until it is dismissed.
func (p *page) notify(message string) {
	if !slices.Contains(p.Notices, message) {
		p.Notices = append(p.Notices, message)
	}
}

// swapNotice replaces the notice of one subject, which shown holds, with another or with none.
// One that was dismissed stays away while it does not change.
func (p *page) swapNotice(shown *string, message string) {
	if *shown == message {
		return
	}
	p.Notices = slices.DeleteFunc(p.Notices, func(notice string) bool { return notice == *shown })
	*shown = message
	if message != "" {
		p.notify(message)
	}
}

func (p *page) dismiss(index int) {
	if index >= len(p.Notices) {
		return
	}
	if p.Notices[index] == p.draft.caution {
		p.draft.caution = ""
	}
	p.Notices = slices.Delete(p.Notices, index, index+1)
}

// toast shows a message for a few seconds, or for as long as it takes to read.
func (p *page) toast(message string) {
	const leastMilliseconds, millisecondsPerLetter = 4000, 60
	p.toasts++
	p.Toast = message
	mine := p.toasts
	p.browser.After(max(leastMilliseconds, millisecondsPerLetter*len(message)), func() {
		if p.toasts == mine {
			p.Toast = ""
		}
	})
}
