package catalog

import (
	"io/fs"
	"path"
	"slices"
	"sort"
	"strings"
)

// An edition is a shipped card's file, or a hosted card.
type edition struct {
	name, file string
	hosted     Entry
	// later marks a shipped edition that the first release lacked, which a hosted card outranks.
	later bool
}

// editionsOf lists a site's editions, with the one that a link gets by default last.
func (c *Catalog) editionsOf(site string) []edition {
	if editions := c.editions[site]; editions != nil {
		return editions
	}
	editions, isHosted := c.shippedEditions(site), false
	for _, hosted := range c.hosted {
		if hosted.About.Site != site {
			continue
		}
		name := hosted.Card.Edition
		editions = slices.DeleteFunc(editions, func(e edition) bool {
			return strings.EqualFold(e.name, name)
		})
		editions, isHosted = append(editions, edition{name: name, hosted: hosted}), true
	}
	sort.SliceStable(editions, func(i, j int) bool {
		a, b := editions[i], editions[j]
		if isHosted && a.later != b.later {
			return a.later
		}
		return compareEditions(a.name, b.name) < 0
	})
	if editions != nil {
		c.editions[site] = editions
	}
	return editions
}

func (c *Catalog) shippedEditions(site string) (editions []edition) {
	if site == AnySite {
		return []edition{{name: "1", file: anyFile, later: true}}
	}
	// Without the list, every edition counts as later.
	firstRelease, _ := fs.ReadFile(c.files, "cards/first-release.txt")
	for _, folder := range []string{coreFolder, centresFolder} {
		if !slices.Contains(c.fileNames(folder), site) {
			continue
		}
		for _, name := range c.fileNames(path.Join(folder, site)) {
			editions = append(editions, edition{
				name: name, file: path.Join(folder, site, name+".json"),
				later: !strings.Contains(string(firstRelease), "\n"+site+"/"+name+"\n"),
			})
		}
	}
	return editions
}

// compareEditions orders names as text, but plain numbers by value, so that 10 follows 9.
func compareEditions(a, b string) int {
	if strings.Trim(a+b, "0123456789") == "" && len(a) != len(b) {
		return len(a) - len(b)
	}
	return strings.Compare(a, b)
}
