package view

import "strconv"

// unfolded reports whether a fold is open, given its default.
func (s *State) unfolded(id string, byDefault bool) bool {
	if open, chosen := s.Folds[id]; chosen {
		return open
	}
	return byDefault
}

func foldButton(class, label, id string, open bool) *node {
	action := "unfold"
	if open {
		action = "fold"
	}
	return button(class, label, action, id).Set("aria-expanded", strconv.FormatBool(open))
}

// toggle is the button of a fold that is closed at first. Its label says what a press does.
func (s *State) toggle(class, id, opens, closes string) *node {
	if s.Folds[id] {
		return foldButton(class, closes, id, true)
	}
	return foldButton(class, opens, id, false)
}

// fold is a heading that opens its content, which is drawn only while it shows.
func (s *State) fold(id, title string, open bool, content func() []*node) *node {
	head := foldButton("fold-head", title, id, open).Set("id", foldID(id)).
		Set("data-reveals", foldID(id))
	section := el("section", "fold", el("h2", "", head))
	if open {
		section.Add(div("fold-body", content()...))
	}
	return section
}

// foldID is the id of a fold's heading.
func foldID(fold string) string { return "fold-" + fold }

// shortList draws only the first few items of a long list, until all are asked for.
func (s *State) shortList(id string, length, few int, item func(i int) *node) *node {
	list, shown := el("ul", id), length
	long := length > few+1
	if long && !s.Folds[id] {
		shown = few
	}
	for i := range shown {
		list.Add(item(i))
	}
	if long {
		list.Add(el("li", "more", s.toggle("quiet", id, "Show all "+itoa(length), "Show fewer")))
	}
	return when(length > 0, list)
}
