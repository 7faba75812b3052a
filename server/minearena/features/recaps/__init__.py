"""What those who have cleared a secret board may see of it, and the day's text to share."""
