"""Trains the network that classifies ranks and suits: `python -m tools.train_glyphs`."""
