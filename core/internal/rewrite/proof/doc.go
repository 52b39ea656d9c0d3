// Package proof has only tests, which hold the models that Switch offers to histories that its probe never saw.
// Each switch runs on DuckDB, so they try few unless -models says otherwise.
package proof
