"""One file a search, each written once for all games, and the portfolio that takes them in turns."""
