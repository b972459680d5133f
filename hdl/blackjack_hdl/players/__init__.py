"""The built-in players: one state machine, and a short file for each strategy."""
