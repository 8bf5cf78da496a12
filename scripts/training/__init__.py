"""Trains the models that ship in shopcrawl/extraction/trained/weights/."""
