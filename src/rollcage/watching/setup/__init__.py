"""`rollcage setup`: a page that shows a game live, and writes its file."""
