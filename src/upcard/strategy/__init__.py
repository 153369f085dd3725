"""What chooses a move or a bet: charts, counts, indices and ramps."""
