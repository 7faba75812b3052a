"""HTTP routes, the socket endpoint, authentication and limits."""
