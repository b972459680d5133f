"""The blackjack table as Amaranth components, one to a file."""
