"""Which files a tree holds, what is in them, and which of them may be published."""
