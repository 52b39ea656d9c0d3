package present

// TemplateLines is Lines for a text with Jinja in it.
func (d Dialect) TemplateLines(template string, limit int) (lines []Line, omitted int) {
	w := d.draw(template, nil, nil)
	w.inks = d.ColourTemplate(template)
	return w.lines(limit)
}
