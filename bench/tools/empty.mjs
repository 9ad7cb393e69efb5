// @ts-check
// Bare Node: an ES module that does nothing.
