"""The table, and choosing one."""
