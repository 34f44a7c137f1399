"""The Markdown export: the page model as files that read well on a forge. It knows no Sphinx."""
