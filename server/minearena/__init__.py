"""An open, self-hostable arena for multiplayer Minesweeper."""
