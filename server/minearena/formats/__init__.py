"""Board and replay files."""
