"""Who a player is: names, accounts, passwords, tokens and keys."""
