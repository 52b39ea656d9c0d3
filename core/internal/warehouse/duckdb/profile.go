package duckdb

const profileKeys = "schema=main path=':memory:' external_root=. extensions disable_transactions=false"
