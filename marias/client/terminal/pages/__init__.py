"""What fills the window between the menu bar and the chat."""
