"""Hints, and the price of a mistake. The coach is only ever handed views."""
