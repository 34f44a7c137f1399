"""The data that the pages' scripts load on demand: the file tree and the finder's index."""
