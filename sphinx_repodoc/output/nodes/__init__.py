"""Blocks as docutils nodes, for every builder that does not write a web site."""
