"""What a command's output and results say about the tests that it ran."""
