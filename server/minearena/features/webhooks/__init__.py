"""A club's posts to Discord or Slack."""
