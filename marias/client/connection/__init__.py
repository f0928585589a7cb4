"""A player's dealings with a server. Nothing here draws, so any kind of display can use it."""
