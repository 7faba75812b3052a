"""Arenas, knockouts and rounds."""
