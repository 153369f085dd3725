"""The course and the flash cards, made from a table's own chart."""
