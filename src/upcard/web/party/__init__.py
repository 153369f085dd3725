"""A party's server. It is an application of its own, with none of the host's routes."""
