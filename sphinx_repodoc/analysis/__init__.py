"""Facts that take the whole repository to know."""
