"""Charts, chart files and counting systems."""
