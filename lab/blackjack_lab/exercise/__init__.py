"""Plays thousands of games with one player's gates at once, a game to each lane.

`games` says what is played, `driver` keeps the table's side of the seat protocol, and `seat` holds
the player. Everything here is a NumPy array with an item for each lane.
"""
