"""The studio's users, and the secrets by which they are known."""
