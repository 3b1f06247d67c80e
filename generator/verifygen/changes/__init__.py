"""Which tests and checks a change or a task calls for."""
