"""Statements in AlphaGeometry's format: each point is constructed from earlier ones, so its figures need no fitting.

a b c = triangle a b c; m = midpoint m a b; n = midpoint n a c ? para m n b c
"""
