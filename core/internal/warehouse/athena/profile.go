package athena

import (
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
)

const profileKeys = "region_name work_group spark_work_group aws_profile_name s3_staging_dir s3_data_dir s3_tmp_table_dir " +
	"s3_data_naming=schema_table_unique num_retries=5 num_iceberg_retries=3 poll_interval=1.0"

// fromProfile gives one of the profile's settings, or "" if it is not known.
func (b build) fromProfile(key string) string {
	value, _ := b.Scenario.Profile.Get(key)
	if text, _ := value.(string); !diag.HasPlaceholder(text) {
		return text
	}
	return ""
}

// profileDataDir is where the profile puts tables, or "" if that is not known.
func (b build) profileDataDir() string {
	if own, _ := b.Scenario.Profile.Get("s3_data_dir"); own == nil && b.fromProfile("s3_staging_dir") != "" {
		return strings.TrimSuffix(b.fromProfile("s3_staging_dir"), "/") + "/tables"
	}
	return b.fromProfile("s3_data_dir")
}
