"""Regression runs: a corpus is searched on a node budget, and compared with its answers and its baseline."""
