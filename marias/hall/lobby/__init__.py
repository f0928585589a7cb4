"""Opening, listing and finding tables."""
