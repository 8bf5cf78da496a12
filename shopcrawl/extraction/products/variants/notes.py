"""Why a variant's value is not sure."""

from shopcrawl.base.messages import message
from shopcrawl.extraction.products.notes import PRICE_ALL_NET, PRICE_ALSO_WITH_VAT, PRICE_ESTIMATE, PRICE_ON_REQUEST
from shopcrawl.extraction.values.availability import HEDGED

PRICE_UNCONFIRMED = message("variant.price_unconfirmed", "The page shows none of the prices that its data gives.")
PRICE_MAY_BE_CENTS = message("variant.price_may_be_cents", "The page's data may give this price in hundredths.")
PRICE_VAT_ADDED = message("variant.price_vat_added", "The page's data has prices without VAT, which was added here.")
PRICE_NET = message("variant.price_net", "The page's data has prices without VAT.")
PRICE_BEFORE_SALE = message("variant.price_before_sale", "The page's data has the prices from before a sale.")
SOURCES_DIFFER = message("variant.sources_differ", "The page and its data give different values for this variant.")
SHARED_BARCODE = message("variant.shared_barcode", "Several variants have this barcode.")
ONLY_IN_DATA = message("variant.only_in_data", "Only the data in the page's source gives this.")
NONE_SHOWN = message("variant.none_shown", "The variants may differ in this, and the page does not say which it shows.")
OF_THE_PAGE = message("variant.of_the_page", "The page gives this once, and it may not hold for every variant.")
UNREAD = message("variant.unread", "The page has variants that could not be read, and they may differ in this.")
ONLY_ORDERABLE = message("variant.only_orderable", "The page's data only says that this variant can be ordered.")

OF_WORDING = (HEDGED, PRICE_ALL_NET, PRICE_ESTIMATE, PRICE_ALSO_WITH_VAT, PRICE_ON_REQUEST)
"""The page's own doubts that hold even where its data gives the same value."""
