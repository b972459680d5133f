"""Ranks players over many games, played on their gates."""
