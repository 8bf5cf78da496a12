"""Why a variant's value is not sure."""

from shopcrawl.base.messages import message

PRICE_UNCONFIRMED = message("variant.price_unconfirmed", "The page shows none of the prices that its data gives.")
PRICE_MAY_BE_CENTS = message("variant.price_may_be_cents", "The page's data may give this price in hundredths.")
PRICE_VAT_ADDED = message("variant.price_vat_added", "The page's data has prices without VAT, which was added here.")
PRICE_NET = message("variant.price_net", "The page's data has prices without VAT.")
SOURCES_DIFFER = message("variant.sources_differ", "The page and its data give different values for this variant.")
SHARED_BARCODE = message("variant.shared_barcode", "Several variants have this barcode.")
ONLY_IN_DATA = message("variant.only_in_data", "Only the data in the page's source gives this.")
