"""Scheduling checks, and running commands."""
