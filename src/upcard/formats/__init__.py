"""Users' files: charts, indices and plans, to be read, saved or printed."""
