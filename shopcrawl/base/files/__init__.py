"""The files that people edit."""
