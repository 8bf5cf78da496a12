"""The shop at a glance, for the studio's home screen and `shopcrawl status --overview`."""
