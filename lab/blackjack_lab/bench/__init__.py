"""What `blackjack bench` measures. docs/performance.md gives the method."""
