version: 1
table: goods
key: sku
columns:
  weight: {column: grams, unit: g}
