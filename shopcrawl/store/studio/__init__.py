"""The studio's users, the secrets by which they are known, and what its screens ask of the database."""
