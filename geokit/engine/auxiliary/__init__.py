"""Auxiliary points: the kinds that there are, which ones the model proposes, and how promising each is."""
