package dialect

// Steps are the switches of statements and transactions.
type Steps struct{}
