"""What an operator may do about people, and about play as a whole."""
