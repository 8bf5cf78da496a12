version: 1
parameters:
  weight: {name: Hmotnost, type: number, unit: g, synonyms: [Váha, Weight]}
