"""Whether two offers are of one product. `describe` each offer once, then `compare` as many pairs as needed."""

from shopcrawl.extraction.comparing.comparison import Comparison, compare, compare_products
from shopcrawl.extraction.comparing.description import Description, describe
from shopcrawl.extraction.comparing.vocabulary import color_of

__all__ = ["Comparison", "Description", "color_of", "compare", "compare_products", "describe"]
