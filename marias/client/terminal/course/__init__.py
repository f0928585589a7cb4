"""The course and practice on the screen."""
