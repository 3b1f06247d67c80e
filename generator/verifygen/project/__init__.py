"""A project as the generator sees it: its files, what they hold, and which of them a run wrote."""
