"""What makes the server a system daemon: its settings, its folder, its log and its signals."""
