"""Indices from exact values. docs/indices.md gives the method.

A shoe's `richness` is the mean tag of its cards, with the sign turned. For a balanced count it is the
exact true count divided by 52.
"""
