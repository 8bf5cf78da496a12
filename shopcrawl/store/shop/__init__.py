"""The shop's products, the pages that belong to them, and their settled values."""
