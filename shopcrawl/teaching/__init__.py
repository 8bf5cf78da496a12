"""Keeping a site's rules right: teaching them, repairing them and measuring them."""
