"""What every layer uses: errors, terminal output, the files that people edit, and each language's words."""
