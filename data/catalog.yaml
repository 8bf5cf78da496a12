version: 1

# Parameters at the root are valid in every category; a category inherits its ancestors' parameters.
parameters:
  weight: {name: Hmotnost, type: number, unit: g, synonyms: [Váha, Weight]}
  dimensions: {name: Rozměry, type: dimensions, unit: mm, synonyms: [Dimensions]}
  mpn: {name: Kód výrobce, synonyms: [MPN, Part number]}
  color:
    name: Barva
    type: choice
    synonyms: [Barevné provedení, Color]
    choices: {černá: [black], bílá: [white], stříbrná: [silver], červená: [red], modrá: [blue]}

categories:
  cameras:
    name: Fotoaparáty
    parameters:
      resolution: {name: Rozlišení, type: number, unit: Mpx, synonyms: [Rozlišení snímače, Resolution]}
      display_size: {name: Úhlopříčka displeje, type: number, unit: in, synonyms: [Displej]}
      memory_card: {name: Paměťová karta, type: text, synonyms: [Typ karty]}
      wifi: {name: Wi-Fi, type: boolean, synonyms: [WiFi]}
    categories:
      compacts:
        name: Kompakty
        parameters:
          optical_zoom: {name: Optický zoom, type: number, synonyms: [Zoom]}
          focal_length: {name: Ohnisková vzdálenost, type: range, unit: mm, synonyms: [Ohnisko]}
      dslrs: {name: Zrcadlovky}

  kettles:
    name: Rychlovarné konvice
    parameters:
      power: {name: Příkon, type: number, unit: W, synonyms: [Power]}
      volume: {name: Objem, type: number, unit: l, synonyms: [Objem nádoby]}

  outdoor:
    name: Turistické vybavení
    categories:
      tents:
        name: Stany
        parameters:
          water_column: {name: Vodní sloupec, type: number, unit: mm, synonyms: [Nepromokavost]}
      sleeping_bags:
        name: Spacáky
        parameters:
          comfort_temperature: {name: Komfortní teplota, type: number, unit: °C, synonyms: [Teplota komfort]}
      head_torches:
        name: Čelovky
        parameters:
          luminous_flux: {name: Světelný tok, type: number, unit: lm, synonyms: [Svítivost]}
          battery_life: {name: Výdrž, type: number, unit: min, synonyms: [Doba svícení]}
