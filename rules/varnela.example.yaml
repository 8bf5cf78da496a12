# A sample manufacturer with no rules. One page has three variants, and the other links to a PDF datasheet.
version: 1
start_urls: [https://varnela.example/]
mirror: data/sites/varnela.example
source: primary
products: [/konvice/]
categories:
  - {url: /konvice/, category: kettles}
