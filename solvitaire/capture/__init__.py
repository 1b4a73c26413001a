"""The capture node: reads a game from the screen, and plays its solution with the mouse."""
