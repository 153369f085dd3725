"""The course in counting, from why it works to a graded shoe."""
