"""The rules of each game in plain words, as a table's options make them."""
