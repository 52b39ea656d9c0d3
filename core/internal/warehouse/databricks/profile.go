package databricks

const profileKeys = "database=hive_metastore host http_path"
