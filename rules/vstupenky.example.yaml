# A sample ticket seller. Events need no rules.
start_urls: [https://vstupenky.example/]
mirror: data/sites/vstupenky.example
