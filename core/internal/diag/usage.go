package diag

// Usage is the code of a request that makes no sense. Unlike the other codes, no scenario can cause it.
const Usage = "usage"
