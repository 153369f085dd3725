"""Events, rules and charts put into words."""
