# A sample shop that prints its parameters only in running text.
version: 1
start_urls: [https://outdoor.example/]
mirror: data/sites/outdoor.example
categories:
  - {url: /stany/, category: tents}
  - {url: /spacaky/, category: sleeping_bags}
  - {url: /celovky/, category: head_torches}
rules:
  name:
    - element: h1
      also:
        - {element: p.breadcrumbs span, near: » Stany »}
      example: Stan Hřebenka Duo
      taught_on: https://outdoor.example/stany/hrebenka-duo.html
  price:
    - label: Cena
      path: dt < dl +1 > dd
      cut: price
      example: 6 490 Kč
      taught_on: https://outdoor.example/stany/hrebenka-duo.html
  availability:
    - label: Dostupnost
      path: dt < dl +1 > dd
      example: Skladem
      taught_on: https://outdoor.example/stany/hrebenka-duo.html
  weight:
    - element: article.product section.product__story
      cut: quantity
      before: váží
      example: 1,85 kg
      taught_on: https://outdoor.example/stany/hrebenka-duo.html
  water_column:
    - element: article.product section.product__story
      cut: quantity
      before: sloupec
      after: vás
      example: 4 000 mm
      taught_on: https://outdoor.example/stany/hrebenka-duo.html
  comfort_temperature:
    - element: article.product section.product__story
      cut: quantity
      before: teplota
      example: -12 °C
      taught_on: https://outdoor.example/spacaky/mrazivec-peri-800.html
  luminous_flux:
    - element: article.product section.product__story
      cut: quantity
      before: tok
      example: 1 200 lm
      taught_on: https://outdoor.example/celovky/svitos-zavod-1200.html
  battery_life:
    - element: article.product section.product__story
      cut: quantity
      before: výdrží
      example: 1 h 30 min
      taught_on: https://outdoor.example/celovky/svitos-zavod-1200.html
