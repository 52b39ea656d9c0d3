package bigquery

import (
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/template/jinja"
)

func renderOptions(options []string) string {
	return templates.Render("options", sqltext.Values{"options": options})
}

func expiry(hours string) string {
	return "expiration_timestamp=TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL " + hours + " hour)"
}

// commonOptions are those that tables and views share, in dbt's order.
func (b *build) commonOptions(temporary bool) []string {
	var options []string
	if hours := b.own.HoursToExpiration; hours.Has() && !temporary {
		options = append(options, sqltext.FromConfig(hours.Key, expiry(b.Text(hours.Value))))
	}
	if jinja.Truth(b.Config.PersistDocs.Field("relation")) {
		options = append(options, sqltext.FromConfig("persist_docs", `description="""`+b.description()+`"""`))
	}
	labels := b.Mapping(b.own.Labels, diag.InvalidConfig)
	if b.own.LabelsFromMeta {
		own := labels
		labels = b.Mapping(b.Config.Setting("meta"), diag.InvalidConfig)
		for _, entry := range own.Entries() {
			b.Fail(labels.Put(new(jinja.Thread), entry.Key, entry.Value))
		}
	}
	if labels.Len() > 0 {
		options = append(options, sqltext.FromConfig("labels", "labels="+b.pairs(labels)))
	}
	if tags := b.Mapping(b.own.ResourceTags, diag.InvalidConfig); tags.Len() > 0 {
		options = append(options, sqltext.FromConfig("resource_tags", "tags="+b.pairs(tags)))
	}
	return options
}

// description is the model's, escaped as JSON escapes it. A scenario that does not state one leaves it unknown.
func (b *build) description() string {
	stated, _ := b.Scenario.Node.Get("description")
	text, known := stated.(string)
	if !known {
		return diag.Placeholder("description")
	}
	quoted, err := jinja.DumpJSON(new(jinja.Thread), jinja.String(text), jinja.JSONOptions{})
	b.Fail(err)
	return strings.TrimSuffix(strings.TrimPrefix(quoted, `"`), `"`)
}

func (b *build) tableOptions(temporary bool) []string {
	options := b.commonOptions(temporary)
	if kms := b.own.KMSKeyName; kms.Has() {
		options = append(options, sqltext.FromConfig(kms.Key, kms.Key+"='"+b.Text(kms.Value)+"'"))
	}
	if temporary {
		return append(options, sqltext.Clause("temp_expiry", expiry("12")))
	}
	for _, key := range []string{"require_partition_filter", "partition_expiration_days", "enable_change_history"} {
		if b.Config.Setting(key).Has() && (key != "require_partition_filter" || b.own.PartitionBy.Has()) {
			options = append(options, sqltext.FromConfig(key, key+"="+b.Text(b.Config.Setting(key).Value)))
		}
	}
	return options
}

// pairs prints a mapping as Python prints a list of tuples, which BigQuery reads as an array of structs.
func (b *build) pairs(mapping *jinja.Dict) string {
	list := jinja.NewList()
	for _, entry := range mapping.Entries() {
		list.Items = append(list.Items, jinja.Tuple{entry.Key, entry.Value})
	}
	return b.Text(list)
}
