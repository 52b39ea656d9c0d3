// Package native gives tests outside core the command's engine. It needs cgo.
package native
