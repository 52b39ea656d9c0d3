package athena

const profileKeys = "region_name work_group spark_work_group aws_profile_name s3_staging_dir s3_data_dir s3_tmp_table_dir " +
	"s3_data_naming=schema_table_unique num_retries=5 num_iceberg_retries=3 poll_interval=1.0"
