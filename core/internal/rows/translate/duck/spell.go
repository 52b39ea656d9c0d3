package duck

// OrOneNull is SQL for a list, or for a list of one NULL where it is empty or NULL.
func OrOneNull(list string) string {
	return "CASE WHEN len(" + list + ") > 0 THEN " + list + " ELSE [NULL] END"
}

// Let is SQL that evaluates body with name standing for value.
func Let(name, value, body string) string {
	return "list_transform([" + value + "], lambda " + name + ": " + body + ")[1]"
}

// Field is SQL for the field of a struct at a position.
func Field(of string, position int) string {
	return "struct_extract(" + of + ", '" + FieldName(position) + "')"
}
