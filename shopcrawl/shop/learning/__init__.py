"""Learns what a site's labels mean from the values that are already known of the same products."""
