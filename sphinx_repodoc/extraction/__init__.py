"""From bytes to records: one file at a time, cached, in worker processes."""
