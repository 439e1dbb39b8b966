package view

// Help is the dialog that says what the fields accept. It is in the page because the manual is
// not there offline.
type Help struct{}

func (Help) title() string { return "Help" }

func (Help) body(*State) []*node {
	return []*node{
		headed("h3", "From nothing to a proposal", glossary(
			"1. The centre", "Choose it under More centres, or choose Any machine.",
			"2. Plan", "Press Start empty and add a row for each kind of run, or Import what you have. "+
				"Open a row for its machine, group, months and reason.",
			"3. Proposal",
			"Choose the programme’s form, type your words in place, and download the Word file.",
			"Your work", "The address bar holds it, so a bookmark keeps it."), true),
		headed("h3", "A row is one kind of run. Give what you know", glossary(
			"A job’s size and time",
			"16 nodes for 12h, and how many runs. Cores, GPUs and memory are totals for one job.",
			"How fast it runs", "500 ns at 80 ns/day · 50 years at 0.3 SYPD · 4000 genomes at 3 h/genome "+
				"· 1.4T tokens at 3,000 tokens/s/GPU. "+
				"A speed is the whole job’s, unless it ends in /GPU, /core or /node.",
			"What it costs",
			"10,000 (as billed) · 230 GPU-hours · 79,000 core-hours per year, with work of 50 years",
			"Output", "The data that one run leaves, such as 800 × 1.4 GB, summed in TB. "+
				"Add storage asks for space by tier."), true),
		headed("h3", "What you can type", glossary(
			"Counts, budgets", "1000 · 1,000 · 1 000 · 1e3 · 10k · 2M · 10万",
			"Arithmetic", "3 systems × 5 replicas · 20 + 30 years · 3 * (4 + 2). "+
				"The words reach the working and the proposal.",
			"Names", "{members} is a named value, and 25% × {Production} a share of a row or a group. "+
				"Typing { offers them.",
			"Decimals", "0.85 or 0,85",
			"Times", "2.5 (hours) · 90m · 1h 30min · 1d12h · 0.36s · 02:30:00 · 1-12:00:00 · 6 months",
			"Memory", "48G · 1.5T · 4000M · 48 (GiB)"), true),
		headed("h3", "The answer", glossary(
			"≈", "The figure is shown to six digits. "+
				"Show exact values gives all of it, and totals are always summed exactly.",
			"A row’s number", "Press it for the row’s other fields, its working, cheaper ways to run it, "+
				"and its job script header."), true),
		headed("h3", "Keys (on a Mac, Cmd for Ctrl)", glossary(
			"Enter", "Go to the row’s next empty field, or else down the column",
			"Ctrl+Enter", "Add a row to the group that you are in",
			"Alt+↑, Alt+↓",
			"Move the row that you are typing in. At the edge of a group, it moves into the next.",
			"Ctrl+Z, Ctrl+Shift+Z", "Undo and redo. Ctrl+Y redoes too."), true),
	}
}

func cardKeys() *node {
	return glossary(
		"rate", "The price of one billed unit for an hour. It is required, and 0 is free.",
		"charge",
		`What is billed, summed: [{"of": "cores"}]. A term may have a weight, a per and round-up, `+
			`and {"max": […]} takes the largest.`,
		"allocation", "shared (the default), nodes for whole nodes, slices with a slice, or storage.",
		"node", "One node’s cores, memory and gpus.",
		"priorities", `[{"id": "high", "factor": 2}], one of them with "default": true.`,
		"max-nodes, max-time", `Limits, which give a warning: 64, "48h".`,
		"min-time, floor", "The least time charged, and whether the billed figure is rounded down.",
		"examples",
		`Jobs with known charges, which check the card: `+
			`[{"name": "…", "link": "cores=8&time=2h", "expect": {"charge": 16}}].`)
}

func glossary(termsAndMeanings ...string) *node {
	list := el("dl", "glossary")
	for i, text := range termsAndMeanings {
		list.Add(words([]string{"dt", "dd"}[i%2], "", text))
	}
	return list
}
