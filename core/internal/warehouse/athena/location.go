package athena

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/messages"
)

// These stand for the settings of a profile that is not known, and for the random part of a name.
const (
	assumedDataDir = "s3://bucket/data"
	assumedNaming  = "schema_table_unique"
	uuid           = "00000000-0000-0000-0000-000000000000"
)

var namings = []string{assumedNaming, "schema_table", "table_unique", "table", "unique"}

func (b build) naming() string {
	return cmp.Or(b.plain(b.own.S3DataNaming), b.fromProfile("s3_data_naming"), assumedNaming)
}

// hasUniqueLocation reports whether a new table's files are sure to lie apart from the old one's.
func (b build) hasUniqueLocation() bool {
	return strings.Contains(b.naming(), "unique") && !b.own.ExternalLocation.Has()
}

// location is the S3 folder of a table's files.
func (b build) location(t table) string {
	if b.own.ExternalLocation.True() && !t.temporary {
		return strings.TrimRight(b.plain(b.own.ExternalLocation), "/")
	}
	dir := cmp.Or(b.plain(b.own.S3DataDir), b.profileDataDir())
	path, naming := dir, b.naming()
	if t.temporary {
		path = cmp.Or(b.plain(b.own.S3TmpTableDir), b.fromProfile("s3_tmp_table_dir"), path)
	}
	if !slices.Contains(namings, naming) {
		problem := messages.New("athena.invalid_naming", "name", naming, "known", strings.Join(namings, ", "))
		b.Refuse(diag.InvalidConfig, diag.Suggest(problem, naming, namings), "s3_data_naming")
	}
	switch {
	case b.Failed():
	case path == "" || !b.own.S3DataNaming.Has() && b.fromProfile("s3_data_naming") == "":
		message := messages.New("athena.assumed_location", "dir", cmp.Or(dir, assumedDataDir), "naming", naming)
		b.Assume(dbt.Assumption{Code: "s3_location", Message: message})
	case strings.Contains(naming, "unique"):
		b.Assume(dbt.Assumption{Code: "s3_location", Message: messages.New("athena.assumed_uuid")})
	}
	path = cmp.Or(path, assumedDataDir)
	parts := map[string]string{"schema": t.Schema, "table": cmp.Or(t.folder, t.Identifier), "unique": uuid}
	for part := range strings.SplitSeq(naming, "_") {
		path = strings.TrimSuffix(path, "/") + "/" + parts[part]
	}
	return path
}
