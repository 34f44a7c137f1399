"""Read the markup of comments and docstrings, in linear time. What is in doubt stays text."""
