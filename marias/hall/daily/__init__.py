"""The daily deals: the same six for everyone, against strong bots."""
