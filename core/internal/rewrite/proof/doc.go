// Package proof has only tests, which hold the models that Switch offers to histories that its probe never saw.
// Each switch runs on DuckDB, so they make one for each pair of strategies unless -models asks for more.
package proof
