"""Blocks as HTML. Long lists and source go straight to text: as nodes they cost thrice as much."""
