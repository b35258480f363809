"""Strategies: ways to choose which theorem to try next."""
