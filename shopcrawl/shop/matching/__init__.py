"""Which pages belong to which of the shop's products."""
