"""Reading charts and indices from the files that people really have."""
