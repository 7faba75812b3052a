"""A club's day of dailies, and its monthly league."""
