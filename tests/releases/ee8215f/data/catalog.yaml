version: 1
parameters:
  weight: {name: Hmotnost, type: number, unit: g}
  size: {name: Rozměry, type: dimensions, unit: mm}
  color: {name: Barva, type: choice, choices: {černá: [black], bílá: [white]}}
