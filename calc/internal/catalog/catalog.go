// Package catalog knows which rate cards there are. A site and an edition go in, and that card
// comes out, read once: one that ships with Corehours, or one that a centre hosts.
package catalog

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
)

// AnySite is the site for a machine with no card.
const AnySite = "any"

// A shipped card is FOLDER/ID/EDITION.json.
const (
	coreFolder    = "cards/core"
	centresFolder = "cards/centres"
	anyFile       = "cards/any.json"
)

// A Catalog reads each card when it is first needed.
type Catalog struct {
	files    fs.FS
	models   []string
	shipped  map[string]Entry     // by path
	editions map[string][]edition // by site
	hosted   []Entry
}

// New makes a catalog of the folder "cards" in files. models are the sites that have no card.
func New(files fs.FS, models ...string) *Catalog {
	return &Catalog{
		files: files, models: models,
		shipped: map[string]Entry{}, editions: map[string][]edition{},
	}
}

// Host adds a centre's own card. It wins over any card or edition that was shipped after the
// first release.
func (c *Catalog) Host(entry Entry) error {
	site := entry.About.Site
	clashes := func(e edition) bool {
		return !e.later && strings.EqualFold(e.name, entry.Card.Edition)
	}
	if slices.Contains(c.models, site) || slices.ContainsFunc(c.editionsOf(site), clashes) {
		return fmt.Errorf("There is already a site %s of that edition. "+
			"Change the card's id or its edition.", phrase.Quote(site))
	}
	c.hosted = append(c.hosted, entry)
	delete(c.editions, site)
	return nil
}

// CoreSites lists the core cards and then the models, without reading any card.
func (c *Catalog) CoreSites() []string { return append(c.fileNames(coreFolder), c.models...) }

// Sites lists the core sites, the hosted cards, the other centres and last AnySite.
func (c *Catalog) Sites() []string {
	var hosted []string
	for _, entry := range c.hosted {
		hosted = append(hosted, entry.About.Site)
	}
	sites := c.CoreSites()
	for _, site := range slices.Concat(hosted, c.fileNames(centresFolder), []string{AnySite}) {
		if !slices.Contains(sites, site) {
			sites = append(sites, site)
		}
	}
	return sites
}

// Find gives a site's card, or a problem with the key "site" or "edition".
// An empty edition is the latest.
func (c *Catalog) Find(site, wanted string) (Entry, *result.Problem) {
	site, wanted = typed.Normal(site), typed.Normal(wanted)
	editions := c.editionsOf(site)
	if len(editions) == 0 {
		return Entry{}, &result.Problem{Field: "site", Code: result.NoSuchChoice, Message: c.noCard(site)}
	}
	latest, at := editions[len(editions)-1], len(editions)-1
	if wanted != "" {
		at = slices.IndexFunc(editions, func(e edition) bool { return strings.EqualFold(e.name, wanted) })
	}
	if at < 0 {
		return Entry{}, &result.Problem{Field: "edition", Code: result.NoSuchChoice, Message: fmt.Sprintf(
			"There is no edition %s of %s here. "+
				"Reload to get a newer release, or use the latest edition, %s.",
			phrase.Quote(wanted), site, latest.name)}
	}
	entry, err := c.load(editions[at])
	if err != nil {
		return Entry{}, &result.Problem{Field: "site", Code: result.RefusedCard, Message: err.Error()}
	}
	if editions[at].name != latest.name {
		entry.About.Newer = latest.name
	}
	return entry, nil
}

func (c *Catalog) noCard(site string) string {
	switch {
	case site == "":
		return fmt.Sprintf("The link names no site. Choose %s.", phrase.OneOf(c.Sites()))
	case slices.Contains(c.models, site):
		return fmt.Sprintf("%s prices no jobs. Name a centre with a rate card.", phrase.Quote(site))
	}
	return fmt.Sprintf("There is no site %s here. Choose %s.", phrase.Quote(site),
		phrase.OneOf(c.Sites()))
}

func (c *Catalog) load(e edition) (Entry, error) {
	if e.file == "" {
		return e.hosted, nil
	}
	if entry, found := c.shipped[e.file]; found {
		return entry, nil
	}
	text, err := fs.ReadFile(c.files, e.file)
	if err != nil {
		return Entry{}, err
	}
	// A test runs the shipped cards' examples, so a visit need not.
	entry, problems := Read(string(text), result.Shipped)
	if len(problems) > 0 {
		return Entry{}, problems[0]
	}
	if e.file == anyFile {
		entry.About.AnyMachine, entry.About.Sources = true, nil
	}
	c.shipped[e.file] = entry
	return entry, nil
}

func (c *Catalog) fileNames(folder string) []string {
	// A folder that is not there has no names.
	entries, _ := fs.ReadDir(c.files, folder)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), ".json")
	}
	return names
}
