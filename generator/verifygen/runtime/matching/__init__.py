"""Reading files, and searching them for patterns."""
