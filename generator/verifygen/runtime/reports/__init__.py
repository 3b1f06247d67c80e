"""Judging a run, wording it, and sending the reports."""
