"""One address that follows a series, a player or a tournament from game to game."""
