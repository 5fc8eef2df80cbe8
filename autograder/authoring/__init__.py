"""What an author runs: generating public files, auditing graders and starting new content."""
