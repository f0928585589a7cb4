"""Writes the man pages, and the lists of commands and flags in the manual.

The lists come from the real options, and each man page from one page of the manual.
"""
