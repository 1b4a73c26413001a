"""Compiling, the kernel cache, intrinsics, memory and the hash table."""
