package snowflake

const profileKeys = "account user warehouse role authenticator query_tag host port protocol client_session_keep_alive=false connect_retries=1" +
	" connect_timeout retry_on_database_errors=false retry_all=false reuse_connections"
