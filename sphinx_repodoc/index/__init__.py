"""One stored index of all that is known of the repository, which redoes only what has changed."""
