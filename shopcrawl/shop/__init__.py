"""Feeds the shop: imports its products, matches pages to them, settles their values and delivers them."""
