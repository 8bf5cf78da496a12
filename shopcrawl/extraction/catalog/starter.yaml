version: 1

# Parameters at the root are valid in every category, and on sites that map no categories yet.
# Delete those that you do not need; 'shopcrawl suggest' proposes those that are missing.
# Synonyms are in Czech, Slovak, English, German and Polish. Case, diacritics and a unit in a label do not matter.
# A label that two parameters share, such as Kapacita, is settled by its unit or its heading, or waits for review.
parameters:
  # Any product
  weight:
    name: Hmotnost
    type: number
    unit: g
    synonyms: [Váha, Weight, Gewicht, Nettogewicht, Produktgewicht, Artikelgewicht, Eigengewicht, Waga, Masa]
  dimensions:
    name: Rozměry
    type: dimensions
    unit: mm
    synonyms: [Rozměr, Vnější rozměry, Dimensions, Abmessungen, Maße, Produktabmessungen, Gerätemaße, Wymiary]
  width: {name: Šířka, type: number, unit: mm, synonyms: [Width, Breite, Gerätebreite, Szerokość]}
  height: {name: Výška, type: number, unit: mm, synonyms: [Height, Höhe, Gerätehöhe, Wysokość]}
  depth: {name: Hloubka, type: number, unit: mm, synonyms: [Hĺbka, Depth, Tiefe, Gerätetiefe, Głębokość]}
  length: {name: Délka, type: number, unit: mm, synonyms: [Dĺžka, Length, Länge, Długość]}
  package_weight:
    name: Hmotnost balení
    type: number
    unit: g
    synonyms: [Hmotnost s obalem, Hmotnost brutto, Hmotnosť balenia, Package weight, Shipping weight, Gross weight, Bruttogewicht, Versandgewicht, Waga z opakowaniem, Waga brutto]
  color:
    name: Barva
    filter: true
    synonyms: [Barevné provedení, Farba, Farebné prevedenie, Color, Colour, Farbe, Produktfarbe, Kolor]
  material: {name: Materiál, synonyms: [Werkstoff, Materiał wykonania]}
  model: {name: Model, synonyms: [Modelové označení, Model name, Modell, Modellbezeichnung, Modellname]}
  mpn:
    name: Kód výrobce
    synonyms: [Kód výrobcu, MPN, Part number, Manufacturer part number, Manufacturer part number (MPN), Herstellernummer, Hersteller-Nr., Kod producenta]
  warranty:
    name: Záruka
    type: number
    unit: month
    synonyms: [Záruční doba, Délka záruky, Záručná doba, Warranty, Guarantee, Garantie, Herstellergarantie, Gwarancja, Okres gwarancji]
  country_of_origin:
    name: Země původu
    synonyms: [Krajina pôvodu, Country of origin, Herkunftsland, Ursprungsland, Herstellungsland, Kraj pochodzenia]

  # Displays
  display_size:
    name: Úhlopříčka displeje
    type: number
    unit: in
    filter: true
    synonyms: [Úhlopříčka, Úhlopříčka obrazovky, Velikost displeje, Displej, Uhlopriečka, Uhlopriečka displeja, Screen size, Display size, Display, Diagonale, Bilddiagonale, Bildschirmdiagonale, Bildschirmgröße, Displaygröße, Przekątna ekranu]
  display_resolution:
    name: Rozlišení displeje
    type: dimensions
    unit: px
    synonyms: [Rozlišení obrazovky, Nativní rozlišení, Rozlíšenie displeja, Screen resolution, Display resolution, Native resolution, Bildschirmauflösung, Displayauflösung, Native Auflösung, Rozdzielczość ekranu, Rozlišení, Rozlíšenie, Resolution, Auflösung, Rozdzielczość]
  panel_type:
    name: Typ panelu
    filter: true
    synonyms: [Technologie displeje, Typ displeje, Typ displeja, Panel type, Display type, Display technology, Paneltyp, Typ ekranu]
  refresh_rate:
    name: Obnovovací frekvence
    type: number
    unit: Hz
    filter: true
    synonyms: [Obnovovacia frekvencia, Refresh rate, Bildwiederholfrequenz, Bildwiederholrate, Częstotliwość odświeżania]
  response_time:
    name: Doba odezvy
    type: number
    unit: ms
    synonyms: [Odezva, Doba odozvy, Odozva, Response time, Reaktionszeit, Czas reakcji]
  brightness: {name: Jas, type: number, unit: nit, synonyms: [Brightness, Helligkeit, Jasność]}

  # Computers and phones
  processor:
    name: Procesor
    synonyms: [Model procesoru, Typ procesoru, Model procesora, Typ procesora, Processor, CPU, Prozessor, Prozessormodell]
  cores:
    name: Počet jader procesoru
    type: number
    synonyms: [Počet jader, Počet jadier, Počet jadier procesora, Number of cores, Processor cores, Prozessorkerne, Anzahl Kerne, Liczba rdzeni]
  ram:
    name: Operační paměť
    type: number
    unit: GB
    filter: true
    synonyms: [Velikost operační paměti, Paměť RAM, Operačná pamäť, Veľkosť operačnej pamäte, RAM, RAM size, Arbeitsspeicher, Pamięć RAM, Kapacita, Capacity, Kapazität, Pojemność]
  storage:
    name: Kapacita úložiště
    type: number
    unit: GB
    filter: true
    synonyms: [Úložiště, Velikost úložiště, Interní paměť, Vnitřní paměť, Kapacita disku, Interná pamäť, Kapacita úložiska, Storage, Storage capacity, Internal storage, Speicherkapazität, Interner Speicher, Pamięć wbudowana, Pojemność dysku, Kapacita, Capacity, Kapazität, Pojemność]
  operating_system:
    name: Operační systém
    synonyms: [Operačný systém, Operating system, Betriebssystem, System operacyjny]
  memory_card:
    name: Paměťová karta
    synonyms: [Typ paměťové karty, Pamäťová karta, Memory card, Memory card type, Speicherkarte, Speicherkartentyp, Karta pamięci]
  wifi: {name: Wi-Fi, type: boolean, synonyms: [WLAN]}
  bluetooth: {name: Bluetooth, type: boolean}
  nfc: {name: NFC, type: boolean}
  battery_capacity:
    name: Kapacita baterie
    type: number
    unit: mAh
    synonyms: [Kapacita akumulátoru, Baterie, Battery capacity, Battery, Akkukapazität, Batteriekapazität, Pojemność baterii, Pojemność akumulatora, Kapacita, Capacity, Kapazität, Pojemność]
  battery_life:
    name: Výdrž baterie
    type: number
    unit: min
    synonyms: [Výdrž, Doba provozu, Doba prevádzky, Battery life, Run time, Akkulaufzeit, Czas pracy, Czas pracy baterii]
  ip_rating: {name: Stupeň krytí, synonyms: [Krytí, Stupeň krytia, IP rating, Schutzart, Stopień ochrony]}

  # Cameras
  resolution:
    name: Rozlišení snímače
    type: number
    unit: Mpx
    synonyms: [Rozlišení fotoaparátu, Efektivní rozlišení, Rozlíšenie snímača, Sensor resolution, Optical sensor resolution, Camera resolution, Effective pixels, Megapixels, Sensorauflösung, Rozdzielczość matrycy, Rozlišení, Rozlíšenie, Resolution, Auflösung, Rozdzielczość]
  image_resolution:
    name: Rozlišení snímku
    type: dimensions
    unit: px
    synonyms: [Rozlišení fotografií, Rozlíšenie snímky, Image resolution, Bildauflösung, Rozdzielczość zdjęć, Rozlišení, Rozlíšenie, Resolution, Auflösung, Rozdzielczość]
  optical_zoom: {name: Optický zoom, type: number, synonyms: [Optical zoom, Optischer Zoom, Zoom optyczny]}
  focal_length:
    name: Ohnisková vzdálenost
    type: range
    unit: mm
    synonyms: [Ohnisko, Ohnisková vzdialenosť, Focal length, Brennweite, Ogniskowa]

  # Appliances
  power:
    name: Příkon
    type: number
    unit: W
    filter: true
    synonyms: [Jmenovitý příkon, Menovitý príkon, Power consumption, Power input, Wattage, Leistungsaufnahme, Anschlusswert, Pobór mocy, Výkon, Power, Leistung, Moc]
  output_power:
    name: Výstupní výkon
    type: number
    unit: W
    synonyms: [Výstupný výkon, Output power, Power output, Ausgangsleistung, Moc wyjściowa, Výkon, Power, Leistung, Moc]
  voltage:
    name: Napětí
    type: range
    unit: V
    synonyms: [Napájecí napětí, Jmenovité napětí, Napätie, Voltage, Spannung, Netzspannung, Nennspannung, Napięcie, Napięcie zasilania]
  energy_class:
    name: Energetická třída
    type: choice
    choices: [A+++, A++, A+, A, B, C, D, E, F, G]
    synonyms: [Třída energetické účinnosti, Energetická trieda, Trieda energetickej účinnosti, Energy class, Energy efficiency class, Energy rating, Energieeffizienzklasse, Energieklasse, Klasa energetyczna, Klasa efektywności energetycznej]
  annual_energy:
    name: Roční spotřeba energie
    type: number
    unit: kWh/year
    synonyms: [Spotřeba energie za rok, Ročná spotreba energie, Annual energy consumption, Jährlicher Energieverbrauch, Roczne zużycie energii]
  noise:
    name: Hlučnost
    type: number
    unit: dB
    synonyms: [Hladina hluku, Úroveň hluku, Noise level, Geräuschpegel, Luftschallemissionen, Poziom hałasu, Głośność]
  volume:
    name: Objem
    type: number
    unit: l
    filter: true
    synonyms: [Celkový objem, Užitný objem, Volume, Volumen, Fassungsvermögen, Nutzinhalt, Gesamtnutzinhalt, Kapacita, Capacity, Kapazität, Pojemność]
  load_capacity:
    name: Kapacita náplně
    type: number
    unit: kg
    filter: true
    synonyms: [Kapacita praní, Náplň prádla, Kapacita prania, Wash capacity, Washing capacity, Drum capacity, Füllmenge Wäsche, Beladungsmenge, Ładowność bębna, Wielkość załadunku]
  spin_speed:
    name: Otáčky odstřeďování
    type: number
    unit: rpm
    filter: true
    synonyms: [Rychlost odstřeďování, Otáčky odstreďovania, Spin speed, Maximum spin speed, Schleuderdrehzahl, Prędkość wirowania]
  cable_length:
    name: Délka kabelu
    type: number
    unit: m
    synonyms: [Délka přívodního kabelu, Délka šňůry, Dĺžka kábla, Cable length, Cord length, Kabellänge, Długość przewodu, Długość kabla]

  # Books
  author: {name: Autor, synonyms: [Autoři, Autorka, Author, Authors, Autoren, Autorzy]}
  publisher:
    name: Nakladatelství
    synonyms: [Nakladatel, Vydavatel, Vydavatelství, Vydavateľstvo, Publisher, Verlag, Wydawnictwo, Wydawca]
  isbn: {name: ISBN, synonyms: [ISBN-13]}
  pages:
    name: Počet stran
    type: number
    synonyms: [Počet stránek, Stran, Pages, Number of pages, Page count, Print length, Seitenzahl, Seiten, Liczba stron, Ilość stron]
  binding: {name: Vazba, synonyms: [Typ vazby, Binding, Einband, Oprawa, Okładka]}
  language: {name: Jazyk, synonyms: [Jazyk knihy, Language, Sprache, Język, Język wydania]}
  publication_year:
    name: Rok vydání
    type: number
    synonyms: [Rok vydania, Publication year, Year of publication, Erscheinungsjahr, Rok wydania]
  translator: {name: Překladatel, synonyms: [Překlad, Preklad, Prekladateľ, Translator, Übersetzer, Tłumacz, Tłumaczenie]}
