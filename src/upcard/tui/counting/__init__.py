"""The counting drills, and a plan's table."""
