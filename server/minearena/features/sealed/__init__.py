"""Races that each player runs once, at a time of their own, before a deadline."""
