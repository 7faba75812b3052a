"""Groups of players who share a link, a chat and their own tables."""
