version: 1
start_urls: [https://foto.example/]
mirror: pages/foto.example
rules:
  weight: {label: Hmotnost}
