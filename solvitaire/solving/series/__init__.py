"""Series of boards, solved by searching one board at a time."""
