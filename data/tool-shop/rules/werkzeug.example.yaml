# A sample German shop with no rules, no categories and no EANs.
version: 1
start_urls: [https://werkzeug.example/]
mirror: pages
