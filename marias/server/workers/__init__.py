"""Thinking on other machines: both ends of the streams between servers and workers.

Only `client`, `dispatcher` and `worker` need the `valkey` package.
"""
