"""A server and clients for Mariáš and Mau-Mau.

docs/developers/architecture.md lists the public API. Everything else in this package is internal.
"""

__version__ = "0.1.0"
