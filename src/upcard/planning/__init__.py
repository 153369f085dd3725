"""Game plans for a counter, and whole visits to a table for anyone, on top of the simulator."""
