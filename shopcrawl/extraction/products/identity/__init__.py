"""What identifies a page's product: its name, the shop's code, the barcode and the brand.

Each field gathers witnesses, joins those of one value into a candidate, and lets a trained model choose or refuse.
"""
