package dbt

import "github.com/increlab/increlab/core/scenario"

// bareParts says which parts of a relation go without quotes, under some quoting over the adapter's own.
func (m *Model) bareParts(quoting scenario.Object) (bare [3]bool) {
	for i, part := range partNames {
		quoted, _ := quoting.Get(part)
		bare[i] = quoted == false || quoted != true && m.Traits.BareRelations
	}
	return bare
}

func (m *Model) quotes(bare [3]bool) (quotes [3]string) {
	for i := range bare {
		if !bare[i] {
			quotes[i] = m.Traits.Quote
		}
	}
	return quotes
}

// QuotedParts says which parts of the model's relation the project quotes.
func (m *Model) QuotedParts() [3]bool { return [3]bool{!m.bare[0], !m.bare[1], !m.bare[2]} }

// Identifier spells the last part of a relation as the project quotes it.
func (m *Model) Identifier(relation Relation) string {
	return Relation{Identifier: relation.Identifier}.render(m.quotes(m.bare), [3]bool{})
}

// QuotingOf picks the parts out of a "quoting" mapping, in which an adapter's own words for them count.
func (t *Traits) QuotingOf(mapping scenario.Object) (quoting scenario.Object) {
	for _, member := range mapping {
		for _, part := range partNames {
			if _, isBool := member.Value.(bool); isBool && (member.Key == part || t.TargetAliases[member.Key] == part) {
				quoting = quoting.With(part, member.Value)
			}
		}
	}
	return quoting
}
