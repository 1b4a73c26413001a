"""A game driven by typed commands, for a person at a terminal or for another program."""
