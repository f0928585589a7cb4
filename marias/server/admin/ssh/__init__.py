"""The manhole over SSH, for the holders of authorised keys."""
