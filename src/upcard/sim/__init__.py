"""Compiled simulation, its statistics, and risk. docs/simulation.md gives the method."""
