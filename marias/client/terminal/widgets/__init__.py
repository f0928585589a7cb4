"""The parts that pages and dialogs are made of. None of them knows about a server."""
