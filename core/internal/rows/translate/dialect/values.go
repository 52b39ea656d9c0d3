package dialect

// Values are the switches of operators, casts and coercion.
type Values struct{}
