package bigquery

const profileKeys = "method execution_project location priority maximum_bytes_billed reservation impersonate_service_account " +
	"job_retries|retries=1 job_retry_deadline_seconds job_creation_timeout_seconds " +
	"job_execution_timeout_seconds|timeout_seconds compute_region|dataproc_region dataproc_cluster_name gcs_bucket"
