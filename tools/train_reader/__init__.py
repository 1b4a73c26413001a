"""Trains the three networks that read screenshots: `python -m tools.train_reader`."""
