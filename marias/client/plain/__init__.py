"""The client as lines of text, for screen readers and pipes. Nothing here needs urwid."""
