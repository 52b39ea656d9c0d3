package duck

// OrOneNull is SQL for a list, or for a list of one NULL where it is empty or NULL.
func OrOneNull(list string) string {
	return "CASE WHEN len(" + list + ") > 0 THEN " + list + " ELSE [NULL] END"
}
