"""Whole visits to a table, by a betting system or a plan."""
