"""Hints, the price of a mistake, and drills. The coach is only ever handed views."""
