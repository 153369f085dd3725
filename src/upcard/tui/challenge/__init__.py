"""A challenge, and its result."""
