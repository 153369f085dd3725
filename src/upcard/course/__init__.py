"""Learning a table's chart: the lessons and the flash cards."""
