"""Which stored pages a category has, and putting more of a site's pages into it."""
