"""The loads of those features that need data of their own, with a file for each."""
