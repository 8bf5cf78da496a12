"""Why a value that was read with no rule is not sure. Notes with arguments stand where they are made."""

from shopcrawl.base.messages import message

# The price
PRICE_ALSO_IN_MARKUP = message("price.also_in_markup", "The markup gives this price too.")
PRICE_ALSO_SHOWN = message("price.also_shown", "The page shows this amount too.")
PRICE_ALL_NET = message("price.all_net", "The page says that its prices are without VAT.")
PRICE_ESTIMATE = message("price.estimate", "The page calls the price an estimate.")
PRICE_ON_REQUEST = message("price.on_request", "The page also says that it gives no price.")
PRICE_ADVERT = message("price.advert", "The amount stands above the name, under a link to another page.")
PRICE_AFTER_TIP = message("price.after_tip", "Another product is offered between the name and the amount.")
PRICE_ALSO_WITH_VAT = message("price.also_with_vat", "The page also shows this amount with VAT added.")
PRICE_SEVERAL_IN_MARKUP = message(
    "price.several_in_markup", "The markup gives several prices, and the page shows none of them."
)
PRICE_ONLY_IN_MARKUP = message("price.only_in_markup", "The page does not show the price that its markup gives.")
PRICE_SEVERAL_SHOWN = message("price.several_shown", "The page shows several amounts that may be the price.")
PRICE_UNKNOWN_LANGUAGE = message("price.unknown_language", "The words around the amount are in an unknown language.")
PRICE_UNMARKED = message("price.unmarked", "Nothing marks this amount plainly as the price.")
PRICE_NET_IN_MARKUP = message("price.net_in_markup", "The markup says that the price is without VAT.")
PRICE_LOWEST = message("price.lowest", "It is the lowest of several prices.")

# Availability
STOCK_UNMARKED = message("stock.unmarked", "Nothing marks this phrase as the product's availability.")
STOCK_SEVERAL = message("stock.several", "The page gives several stock states.")
STOCK_STILL_BUYABLE = message("stock.still_buyable", "The page offers to buy all the same.")
STOCK_BY_BUTTON = message("stock.by_button", "Only the buy button tells the availability.")
STOCK_PAGE_DIFFERS = message("stock.page_differs", "The page says otherwise.")
STOCK_ONLY_IN_MARKUP = message("stock.only_in_markup", "The page does not say what its markup does.")
STOCK_STATES = {
    "InStock": message("stock.in_stock", "InStock"),
    "PreOrder": message("stock.pre_order", "PreOrder"),
    "BackOrder": message("stock.back_order", "BackOrder"),
    "OutOfStock": message("stock.out_of_stock", "OutOfStock"),
}

# The description and the picture
DESCRIPTION_SUMMARY = message("description.summary", "It is the page's summary for search engines.")
IMAGE_NOT_SHOWN = message("image.not_shown", "The page does not show this picture.")

# Specification rows
SPEC_OTHER_MEASURE = message(
    "spec.other_measure", "The words beside the number say that it may measure something else."
)
SPEC_LIMIT = message("spec.limit", "The text gives a limit, and not the measure itself.")
SPEC_WITH_PACKAGING = message("spec.with_packaging", "The value may include the packaging.")
SPEC_WITH_ACCESSORY = message("spec.with_accessory", "The value may include an accessory.")
SPEC_ZERO = message("spec.zero", "Shops print zero where they have no value.")
