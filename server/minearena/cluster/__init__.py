"""What nodes share and could rebuild: in memory, or in Redis."""
