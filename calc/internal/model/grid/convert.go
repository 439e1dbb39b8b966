package grid

import (
	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/form"
	"github.com/corehours/corehours/calc/internal/working"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// si2kPer and perKSI2K take the unit of either benchmark.
func si2kPer(u unit.Unit) result.Operand  { return working.Of(exact.Int(250), si2kUnit.Per(u)) }
func perKSI2K(u unit.Unit) result.Operand { return working.Of(exact.Int(4), u.Per(ksi2kUnit)) }

func toSI2K(record *working.Record, label string, hs06 result.Operand) result.Operand {
	return record.Do(label, si2kUnit, result.Product, hs06, si2kPer(hs06.Unit))
}

func toKSI2K(record *working.Record, label string, hs06 result.Operand) result.Operand {
	return record.Do(label, ksi2kUnit, result.Quotient, hs06, perKSI2K(hs06.Unit))
}

// convertSection depends on no row, so it answers while they are in error.
func convertSection(f *form.Form) result.Section {
	units := []result.Choice{
		{Value: "hs06", Label: "HS06"}, {Value: "hs23", Label: "HS23"},
		{Value: "si2k", Label: "SI2K"}, {Value: "ksi2k", Label: "kSI2K"},
	}
	amount := f.Decimal(form.Spec{Key: "convert", Label: "Amount", Example: "2500"})
	chosen := f.Choice(form.Spec{Key: "convert-unit", Label: "Unit", Default: "hs06"}, units)
	section := result.Section{
		ID: "convert", Title: "Convert HS06, HS23 and SI2K", Open: amount.Given,
		Fields: f.Fields("convert", "convert-unit"),
	}
	if !amount.Given || !f.OK("convert", "convert-unit") {
		return section
	}
	var record working.Record
	given := working.Of(amount.Num, unit.Word(units[chosen].Label))
	hs06 := working.Of(amount.Num, hs06Unit)
	switch units[chosen].Value {
	case "si2k":
		hs06 = record.Do("In HS06", hs06Unit, result.Quotient, given, si2kPer(hs06Unit))
	case "ksi2k":
		hs06 = record.Do("In HS06", hs06Unit, result.Product, given, perKSI2K(hs06Unit))
	}
	section.Figures = []result.Figure{
		working.Figure("convert.hs06", "HEP-SPEC06", hs06),
		working.Figure("convert.hs23", "HEPScore23", working.Of(hs06.Value, hs23Unit)),
		working.Figure("convert.si2k", "SpecInt2000", toSI2K(&record, "In SI2K", hs06)),
		working.Figure("convert.ksi2k", "Thousands of SpecInt2000", toKSI2K(&record, "In kSI2K", hs06)),
	}
	section.Steps, section.Notes = record.Steps, []string{"HEPScore23 has the scale of HS06."}
	return section
}
