"""The gate as a coding agent's stop hook."""
