package scenario

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"hash/crc32"
	"net/url"
	"slices"
	"sort"
	"strconv"
	"strings"
)

const (
	// MaxLinkBytes is the limit on a link, after decompression.
	MaxLinkBytes = 1 << 20
	version      = "1"
	// Mail programs and chat tools begin to break addresses at about this length.
	longestPlain = 2000
)

type pair struct{ key, text string }

// Link encodes the scenario as a fragment, without its #. The checksum comes
// first, so that it survives any cut that leaves a site to price.
func (s Scenario) Link() string {
	pairs := s.pairs()
	var sum uint32
	for _, p := range pairs {
		sum = p.addTo(sum)
	}
	head, plain := "v="+version+"&check="+checkText(sum)+"&", encode(pairs)
	// Nobody reads a card in a link, and it compresses well.
	if len(plain) <= longestPlain && s.Fields.Get("card") == "" {
		return head + plain
	}
	if pairs[0].key == "site" && len(pairs) > 1 {
		head += encode(pairs[:1]) + "&"
		plain = encode(pairs[1:])
	}
	return head + "z=" + deflate(plain)
}

// Plain encodes the scenario with no checksum and no compression, for people to edit.
func (s Scenario) Plain() string { return "v=" + version + "&" + encode(s.pairs()) }

func (s Scenario) pairs() []pair {
	var pairs []pair
	first := []string{"site", "edition", "title"}
	for _, key := range first {
		if text := s.Fields.Get(key); text != "" {
			pairs = append(pairs, pair{key, text})
		}
	}
	for i, row := range s.Rows {
		start := len(pairs)
		for key, text := range row.All() {
			pairs = append(pairs, pair{key, text})
		}
		// An empty row is still a row, and without it the link would open the example.
		if len(pairs) == start {
			pairs = append(pairs, pair{"nodes", ""})
		}
		own := pairs[start:]
		sort.SliceStable(own, func(a, b int) bool {
			return rowKeyRank[own[a].key] < rowKeyRank[own[b].key]
		})
		for j := range own {
			own[j].key = Key(own[j].key, i)
		}
	}
	for key, text := range s.Fields.All() {
		if !slices.Contains(first, key) {
			pairs = append(pairs, pair{key, text})
		}
	}
	return pairs
}

// addTo extends a checksum over decoded text, so a program that escapes a link differently does
// not spoil it.
func (p pair) addTo(sum uint32) uint32 {
	return crc32.Update(sum, crc32.IEEETable, []byte(p.key+"="+p.text+"&"))
}

func checkText(sum uint32) string { return strconv.FormatUint(uint64(sum), 36) }

func encode(pairs []pair) string {
	readable := strings.NewReplacer("+", "%20", "%3A", ":", "%2C", ",", "%2F", "/", "%40", "@")
	parts := make([]string, len(pairs))
	for i, p := range pairs {
		parts[i] = url.QueryEscape(p.key) + "=" + url.QueryEscape(p.text)
	}
	link := readable.Replace(strings.Join(parts, "&"))
	// Mail programs take a final mark for the sentence's own.
	if last := len(link) - 1; last >= 0 && strings.IndexByte(".,:", link[last]) >= 0 {
		link = link[:last] + "%" + strings.ToUpper(strconv.FormatUint(uint64(link[last]), 16))
	}
	return link
}

func deflate(plain string) string {
	var packed bytes.Buffer
	// None of these can fail: the level is valid and the writer is memory.
	w, _ := flate.NewWriter(&packed, flate.DefaultCompression)
	_, _ = w.Write([]byte(plain))
	_ = w.Close()
	return base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// Fits reports whether the scenario's link is within MaxLinkBytes, and so will open again.
func (s Scenario) Fits() bool {
	// Escaping makes at most three bytes of one, and a row's suffix at most five of a pair's two ends.
	size := len(s.Fields.packed)
	for _, row := range s.Rows {
		size += len(row.packed) + len("nodes")
	}
	const head = 100
	return 4*size+head <= MaxLinkBytes ||
		(size <= MaxLinkBytes && len(s.Plain())+head <= MaxLinkBytes && len(s.Link()) <= MaxLinkBytes)
}
