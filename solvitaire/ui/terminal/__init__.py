"""What the commands print: tables, progress bars and JSON lines."""
