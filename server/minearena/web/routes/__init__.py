"""The HTTP API. Each module has a list of `ROUTES`."""
