"""Twenty set rounds, the same for everyone who has their code."""
