# A sample shop that prints its parameters in a list and in a delimited line.
version: 1
start_urls: [https://elektro.example/]
mirror: data/sites/elektro.example
products: ['-p\d+\.html$']
categories:
  - {breadcrumb: Kompaktní fotoaparáty, category: compacts}
  - {breadcrumb: Digitální zrcadlovky, category: dslrs}
  - {breadcrumb: Rychlovarné konvice, category: kettles}
rules:
  name:
    - element: h1
      example: Digitální fotoaparát Zorvex Mini 20
      taught_on: https://elektro.example/zorvex-mini-20-p4102.html
  price:
    - label: Naše cena
      path: span < div +1 > b
      cut: price
      example: 4 990,- Kč
      taught_on: https://elektro.example/zorvex-mini-20-p4102.html
  availability:
    - label: Dostupnost
      path: span < div +1 > em
      example: Skladem
      taught_on: https://elektro.example/zorvex-mini-20-p4102.html
  gtin:
    - label: EAN
      path: text < li +1 > text
      section: Technické údaje
      example: '2014800010778'
      taught_on: https://elektro.example/zorvex-mini-20-p4102.html
  resolution:
    - element: div.detail p.summary
      cut: quantity
      example: 20 Mpx
      taught_on: https://elektro.example/zorvex-mini-20-p4102.html
  optical_zoom:
    - element: div.detail p.summary
      cut: quantity
      after: zoom
      example: 8x
      taught_on: https://elektro.example/zorvex-mini-20-p4102.html
  memory_card:
    - element: div.detail p.summary
      cut: words
      before: '*'
      example: SD
      taught_on: https://elektro.example/zorvex-mini-20-p4102.html
  display_size:
    - label: Displej
      path: text < li +1 > text
      section: Technické údaje
      example: 3 palce
      taught_on: https://elektro.example/zorvex-mini-20-p4102.html
  wifi:
    - label: WiFi
      path: text < li +1 > text
      section: Technické údaje
      example: ano
      taught_on: https://elektro.example/zorvex-mini-20-p4102.html
  color:
    - label: Barva
      path: text < li +1 > text
      section: Technické údaje
      example: černá
      taught_on: https://elektro.example/zorvex-mini-20-p4102.html
  dimensions:
    - label: Rozměry
      path: text < li +1 > text
      section: Technické údaje
      example: 10,1 x 5,9 x 2,4 cm
      taught_on: https://elektro.example/zorvex-mini-20-p4102.html
  weight:
    - label: Váha
      path: text < li +1 > text
      section: Technické údaje
      example: 164 g
      taught_on: https://elektro.example/zorvex-mini-20-p4102.html
  power:
    - label: Příkon (W)
      path: text < li +1 > text
      section: Technické údaje
      example: '2400'
      taught_on: https://elektro.example/varnela-nerez-17-p4113.html
  volume:
    - label: Objem
      path: text < li +1 > text
      section: Technické údaje
      example: 1,7 l
      taught_on: https://elektro.example/varnela-nerez-17-p4113.html
