"""The lessons, the flash cards and the chart."""
