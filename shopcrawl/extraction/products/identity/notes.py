"""Why a name, a code or a brand is not sure. Review groups values by these, so none has arguments."""

from shopcrawl.base.messages import message

LABEL_ASIDE = message("identity.label_aside", "Its label is hidden, or stands apart from the product.")

SKU_GOES_ON = message("sku.goes_on", "More of the code, or another code, follows it.")
SKU_SEVERAL = message("sku.several", "The page prints several codes.")
SKU_UNLABELLED = message("sku.unlabelled", "No known label names this code.")
SKU_ONLY_IN_MARKUP = message("sku.only_in_markup", "The page does not print this code.")
SKU_FROM_ADDRESS = message("sku.from_address", "This number is in the page's address; no known label names it.")
SKU_UNKNOWN_LANGUAGE = message("sku.unknown_language", "Its label is in an unknown language.")
SKU_OTHER_KIND = message("sku.other_kind", "The markup gives this as another kind of code.")
SKU_NO_DIGIT = message("sku.no_digit", "It has no digit, so it may be a word and no code.")
SKU_COUPON = message("sku.coupon", "The words before it say that it may be a code for a discount.")
SKU_SOURCES_DIFFER = message("sku.sources_differ", "The page prints one code, and its markup or data gives another.")

BARCODE_SEVERAL = message("barcode.several", "The page gives several barcodes.")
BARCODE_UNLABELLED = message("barcode.unlabelled", "No known label names this number as a barcode.")
BARCODE_UNSEEN = message("barcode.unseen", "Only the page's source gives this barcode.")

BRAND_SEVERAL = message("brand.several", "The page names another brand or maker too.")
BRAND_ONLY_IN_MARKUP = message("brand.only_in_markup", "The page does not confirm this brand.")
BRAND_ADDRESS = message("brand.address", "The text may be an address or a list.")
BRAND_UNLABELLED = message("brand.unlabelled", "No known label names this as the brand.")
BRAND_IS_SHOP = message("brand.is_shop", "It is the shop's own name, which platforms give as the brand.")
BRAND_OF_PART = message(
    "brand.under_part", "The row stands under the heading of a part, so it may name that part's maker."
)

NAME_ONLY_IN_MARKUP = message("name.only_in_markup", "No heading on the page confirms this name.")
NAME_FROM_TITLE = message("name.from_title", "It is a part of the page's title.")
NAME_HEADING_DIFFERS = message("name.heading_differs", "The page's heading differs.")
NAME_TITLE_DIFFERS = message("name.title_differs", "The title and the main heading do not confirm each other.")
NAME_SEVERAL = message("name.several", "The page words the name in several ways.")
