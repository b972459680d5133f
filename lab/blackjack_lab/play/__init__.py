"""`blackjack play`: a terminal for the gateware, which draws the cards that it names."""
