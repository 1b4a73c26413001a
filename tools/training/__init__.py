"""Makes the network that reads marks: `python -m tools.training`."""
