"""A cluster on this machine: to try it, to measure it and to break it."""
