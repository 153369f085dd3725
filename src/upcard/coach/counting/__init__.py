"""Problems in counting, and judging a counter by their plan."""
