"""Which files a check looks at, and what becomes of its findings."""
