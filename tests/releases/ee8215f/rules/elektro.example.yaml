version: 1
start_urls: [https://elektro.example/]
mirror: pages/elektro.example
rules:
  weight: {label: Hmotnost}
