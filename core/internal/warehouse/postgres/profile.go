package postgres

const profileKeys = "host port user role search_path sslmode application_name=dbt connect_timeout=10 keepalives_idle=0 autocommit=false " +
	"retries=1"
