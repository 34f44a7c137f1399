"""The one owner of the files that we write, for a site and for an export."""
