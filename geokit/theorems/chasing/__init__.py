"""Theorems about all of a figure's points, drawn together or not. The model proposes where they may apply.

Each needs an exact model. Its premises may be shown by a chase, and its conclusions go into the chase's tables.
"""
