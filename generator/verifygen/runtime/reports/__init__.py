"""Deciding a run's completion, and writing its reports."""
