package grid

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/result"
)

func entries(text string) []string {
	return strings.FieldsFunc(text,
		func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) || unicode.IsControl(r) })
}

// readShares returns the Share= entries of CE_CAPABILITY, held to EGI's rules.
func readShares(f *form.Form) []string {
	text := f.Words(form.Spec{Key: "shares", Label: "VO shares (%)", Example: "atlas:63,lhcb:25"})
	var shares []string
	seen, sum := map[string]bool{}, 0
	// Spaces around a colon, or before a % sign, do not end an entry.
	tidy := strings.NewReplacer(" : ", ":", " :", ":", ": ", ":", " %", "%", "：", ":", "，", ",", "、",
		",")
	for _, entry := range entries(tidy.Replace(strings.Join(strings.Fields(text), " "))) {
		vo, percent, err := readShare(entry)
		if err == nil && seen[strings.ToLower(vo)] {
			err = fmt.Errorf("%s has two shares. Give each VO once.", phrase.Quote(vo))
		}
		if err != nil {
			f.Refuse("shares", err)
			return nil
		}
		seen[strings.ToLower(vo)], sum = true, sum+percent
		shares = append(shares, "Share="+vo+":"+strconv.Itoa(percent))
	}
	if sum > 100 {
		f.Fail("shares", result.OutOfRange, fmt.Sprintf(
			"The shares add up to %d%%, and EGI allows 100%% at most. Lower one of them.", sum))
	}
	if len(shares) > 0 {
		f.Say("shares", fmt.Sprintf("%d%% given out, %d%% left", sum, 100-sum))
	}
	return shares
}

func readShare(entry string) (vo string, percent int, err error) {
	vo, number, found := strings.Cut(strings.TrimPrefix(entry, "Share="), ":")
	if !found || vo == "" {
		return "", 0, fmt.Errorf("%s is not a share. "+
			"Write a VO, a colon and a whole percentage, such as atlas:63.", phrase.Quote(entry))
	}
	if strings.Trim(strings.ToLower(vo), "abcdefghijklmnopqrstuvwxyz0123456789.-_") != "" {
		return "", 0, fmt.Errorf(
			"%s is not a VO’s name. Use letters, digits, dots, hyphens and underscores.", phrase.Quote(vo))
	}
	percent, err = strconv.Atoi(strings.TrimSuffix(typed.Normal(number), "%"))
	if err != nil || percent < 0 || percent > 100 {
		return "", 0, fmt.Errorf("The share in %s must be a whole number from 0 to 100.",
			phrase.Quote(entry))
	}
	return vo, percent, nil
}

// readCapabilities returns the other entries. Those with a field of their own are refused, since
// they would escape its checks.
func readCapabilities(f *form.Form) []string {
	words := entries(f.Words(form.Spec{Key: "capabilities", Label: "Other capabilities",
		Example: "glexec"}))
	for _, word := range words {
		switch name, _, _ := strings.Cut(strings.ToLower(word), "="); name {
		case "share":
			f.Fail("capabilities", result.Conflict,
				fmt.Sprintf("%s is a VO’s share. Move it to VO shares.", phrase.Quote(word)))
		case "cpuscalingreferencesi00":
			f.Fail("capabilities", result.Conflict,
				"CPUScalingReferenceSI00 is worked out from the baseline. Remove it here.")
		}
	}
	return words
}
