"""What pages are written as: HTML, Markdown, and the data that scripts search."""
