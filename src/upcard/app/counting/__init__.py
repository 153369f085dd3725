"""For counters: the counting drills, and a plan's graded table."""
