"""A temporary copy of the work, in which some files are the base's, and checks run without changing the project."""
