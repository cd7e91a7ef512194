"""Results for people: the terminal, pages and data files."""
