"""Runs matches: seats, timers, the journal and recovery."""
