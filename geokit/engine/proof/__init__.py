"""Proofs: tracing one back from a solved state, and writing it out."""
