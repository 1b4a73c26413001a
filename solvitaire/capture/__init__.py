"""The capture node: from the screen to a position, and from moves to the mouse."""
