"""A spider for each site file."""
