"""For each language, a module with its `DESCRIPTION` and a query of the same name."""
