"""What the client tells a learner: the rules of a table, and a guided deal."""
