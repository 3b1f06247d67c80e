"""The commit that the work started from: its files and its rules, and how the work differs from it."""
