"""The explorer with a person at the table, who makes its moves and names the cards that turn up."""
