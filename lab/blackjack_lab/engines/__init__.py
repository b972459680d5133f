"""Ways to play one game. Each returns the same `GameRecord`."""
