# A sample shop that prints its parameters in a table.
version: 1
start_urls: [https://foto.example/]
mirror: data/sites/foto.example
language: cs
categories:
  - {url: /kompakty/, category: compacts}
  - {url: /zrcadlovky/, category: dslrs}
rules:
  name:
    - element: h1
      example: Zorvex Mini 20
      taught_on: https://foto.example/kompakty/zorvex-mini-20.html
  price:
    - label: Cena s DPH
      path: text < p +1 > strong
      cut: price
      example: 4 790 Kč
      taught_on: https://foto.example/kompakty/zorvex-mini-20.html
  availability:
    - label: Dostupnost
      path: text < p +1 > span
      example: Skladem
      taught_on: https://foto.example/kompakty/zorvex-mini-20.html
  gtin:
    - label: EAN
      path: text < p +1 > span
      example: '2014800010778'
      taught_on: https://foto.example/kompakty/zorvex-mini-20.html
  resolution:
    - label: Rozlišení
      path: th < tr +1 > td
      section: Snímač a objektiv
      example: 20 Mpx
      taught_on: https://foto.example/kompakty/zorvex-mini-20.html
  optical_zoom:
    - label: Optický zoom
      path: th < tr +1 > td
      section: Snímač a objektiv
      example: 8×
      taught_on: https://foto.example/kompakty/zorvex-mini-20.html
  focal_length:
    - label: Ohnisková vzdálenost
      path: th < tr +1 > td
      section: Snímač a objektiv
      example: 25–200 mm
      taught_on: https://foto.example/kompakty/zorvex-mini-20.html
  display_size:
    - label: Úhlopříčka displeje
      path: th < tr +1 > td
      section: Výbava
      example: 3"
      taught_on: https://foto.example/kompakty/zorvex-mini-20.html
  memory_card:
    - label: Paměťová karta
      path: th < tr +1 > td
      section: Výbava
      example: SD
      taught_on: https://foto.example/kompakty/zorvex-mini-20.html
  wifi:
    - label: Wi-Fi
      path: th < tr +1 > td
      section: Výbava
      example: Ano
      taught_on: https://foto.example/kompakty/zorvex-mini-20.html
  color:
    - label: Barva
      path: th < tr +1 > td
      section: Tělo
      example: černá
      taught_on: https://foto.example/kompakty/zorvex-mini-20.html
  dimensions:
    - label: Rozměry
      path: th < tr +1 > td
      section: Tělo
      example: 101 × 59 × 24 mm
      taught_on: https://foto.example/kompakty/zorvex-mini-20.html
  weight:
    - label: Hmotnost
      path: th < tr +1 > td
      section: Tělo
      example: 164 g
      taught_on: https://foto.example/kompakty/zorvex-mini-20.html
