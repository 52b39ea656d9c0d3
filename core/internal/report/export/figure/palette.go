package figure

// shade is one of the page's colours, in the light theme and in the dark.
type shade struct{ name, light, dark string }

var palette = []shade{
	{"page", "#f2f4f7", "#0f1319"},
	{"surface", "#ffffff", "#181e27"},
	{"raised", "#f7f8fa", "#1f2631"},
	{"border", "#d9dee6", "#303947"},
	{"text", "#1b2330", "#e0e6ef"},
	{"muted", "#566173", "#9ca8ba"},
	{"accent", "#1a58b8", "#8ab8ff"},
	{"accent-wash", "#e8f0fd", "#1b2c47"},
	{"refusal-wash", "#e8ebf0", "#28303d"},
	{"error", "#b0201b", "#ff9d96"},
	{"error-wash", "#fdeeed", "#3a1e20"},
	{"warning", "#7d4e00", "#f0c36c"},
	{"warning-wash", "#fff5dd", "#332a16"},
	{"good", "#0d6a47", "#8fd9b0"},
	{"good-wash", "#e4f5ec", "#173328"},
	{"good-mark", "#b2e3c8", "#235c41"},
	{"error-mark", "#f8c6c3", "#6a2c2e"},
	{"pink", "#b01e68", "#ff9ecb"},
	{"verb", "#8227ab", "#d9a8ff"},
	{"number", "#9c4408", "#f5b383"},
	{"name", "#0b6274", "#7fd0de"},
}

// colours gives the CSS value of a shade, by its name.
type colours func(name string) string

// themed writes CSS rules for a theme. Without one they are light, and dark where the reader's system is.
func themed(theme string, rules func(colours) string) string {
	light, dark := map[string]string{}, map[string]string{}
	for _, shade := range palette {
		light[shade.name], dark[shade.name] = shade.light, shade.dark
	}
	in := func(values map[string]string) string { return rules(func(name string) string { return values[name] }) }
	switch theme {
	case "light":
		return in(light)
	case "dark":
		return in(dark)
	}
	return in(light) + "@media (prefers-color-scheme:dark){" + in(dark) + "}"
}

// shades names a tone's colour for text and edges, and the one for what lies behind them.
func (t Tone) shades() (edge, wash string) {
	switch t {
	case Good, Bad, Warning:
		return string(t), string(t) + "-wash"
	case Refusal:
		return "text", "refusal-wash"
	case Changed:
		return "accent", "accent-wash"
	case Quiet:
		return "muted", "raised"
	}
	return "text", "raised"
}
