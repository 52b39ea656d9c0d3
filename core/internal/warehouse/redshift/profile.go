package redshift

const profileKeys = "host port user role method=database cluster_id iam_profile region sslmode=prefer autocreate=false db_groups=[] " +
	"ra3_node=false datasharing=false connect_timeout retries=1 retry_all=false autocommit=true is_serverless " +
	"serverless_work_group query_group"
