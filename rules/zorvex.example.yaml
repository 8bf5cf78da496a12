# A sample manufacturer, whose values outrank those of the shops.
version: 1
start_urls: [https://zorvex.example/]
mirror: data/sites/zorvex.example
source: primary
products: [/fotoaparaty/]
categories:
  - {url: /fotoaparaty/, category: cameras}
