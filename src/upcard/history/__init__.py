"""Past play: careers, results and their export."""
