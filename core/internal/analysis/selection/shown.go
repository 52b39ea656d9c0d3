package selection

import "slices"

// Tested is the column that a test of a fixed kind is on, or nil.
func (c *Condition) Tested() *Column {
	if c.Kind == IfNull {
		return c.Subject.Column
	}
	if c.Kind == Fixed && c.tested.Origin == FromColumn && !c.tested.Aggregated {
		return c.tested.Column
	}
	return nil
}

// Shows reports whether the result has a column of a table as it is.
func (b Branch) Shows(scan *Scan) bool {
	return slices.Contains(b.starred, scan) || slices.ContainsFunc(b.outputs, func(o output) bool {
		return o.value.Origin == FromColumn && o.value.Column.Scan == scan
	})
}
