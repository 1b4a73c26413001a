"""What people see: the terminal, the console, the interactive dialogue and the browser table."""
