"""Exact odds: the paper's four models, blackjack at this table, and baccarat."""
