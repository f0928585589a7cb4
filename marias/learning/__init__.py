"""Learning to play: the course, practice, the glossary and the guide. None of it does I/O."""
