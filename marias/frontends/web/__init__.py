"""The browser's way in: the files under page/, and the line protocol over a WebSocket."""
