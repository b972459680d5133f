"""Long runs that look for what the short ones miss."""
