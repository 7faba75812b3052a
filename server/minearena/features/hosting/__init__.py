"""What the host makes their own: the server's name, its About page, and who may enter."""
