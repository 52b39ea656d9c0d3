package present

import "github.com/increlab/increlab/core/messages"

// Caption words the statements that dbt joins into scripts. Any other has no caption.
func Caption(action string) messages.Text {
	return map[string]messages.Text{
		"declare_max_partition": messages.New("present.declare_max_partition"),
		"declare_partitions":    messages.New("present.declare_partitions"),
		"create_table":          messages.New("present.create_table"),
		"create_temp_table":     messages.New("present.create_temp_table"),
		"pick_partitions":       messages.New("present.pick_partitions"),
		"overwrite":             messages.New("present.overwrite"),
		"merge":                 messages.New("present.merge"),
		"delete":                messages.New("present.delete"),
		"insert":                messages.New("present.insert"),
		"drop_temp_table":       messages.New("present.drop_temp_table"),
	}[action]
}
