version: 1
start_urls: [https://klub.example/]
mirror: pages/klub.example
