"""Where players stand on a ranked ladder, as a Markov chain. It is used through `solvitaire ladder`."""
