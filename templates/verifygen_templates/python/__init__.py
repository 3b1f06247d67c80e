"""The template of verify.py."""
