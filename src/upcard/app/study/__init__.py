"""Away from the table: the course, the strategy drill, and going over past play."""
