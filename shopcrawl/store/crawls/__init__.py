"""What lets crawls keep apart, carry on after a crash, and pass over unchanged pages."""
