"""Benchmarks: the figures of docs/performance.md."""
