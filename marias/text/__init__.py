"""Text that comes from people or goes to them: their files, paths and languages."""
