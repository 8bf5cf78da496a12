"""The price watch: what other shops ask for the shop's products."""
