"""The rules of the game and the Python models that the hardware is checked against."""
