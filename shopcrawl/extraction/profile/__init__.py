"""What a site's pages show of their template, and how that settles what one page leaves in doubt.

page ─► signs ─┬─► (those of many pages) ─► profile
               └─► advice ◄───────────────────┘
"""
