"""Exact values, with every removed card counted. docs/odds.md gives the method."""
