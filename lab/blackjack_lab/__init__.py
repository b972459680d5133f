"""The command line, the engines that play a game, and synthesis."""
