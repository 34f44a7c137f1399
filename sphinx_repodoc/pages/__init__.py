"""What each page says, written once for every output."""
