"""Takes the shop's own feed in and delivers exports and pushes, holding back what changes unusually much."""
