"""What the client remembers. Each store works in memory, and has a subclass that keeps files."""
