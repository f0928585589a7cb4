"""What the bots of every variant of Mariáš share: judging a hand, doubling and playing cards."""
