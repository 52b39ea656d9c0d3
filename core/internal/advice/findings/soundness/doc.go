// Package soundness has only tests, which hold the findings, the probe and the simulation to each other on generated models.
// Each model runs on DuckDB, so they try few unless -models says otherwise.
package soundness
