"""Counting practice: the drills, and play that is graded against a plan."""
