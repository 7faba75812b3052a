"""What a chat program shows for a link to a game, a tournament, a club or a sealed race."""
