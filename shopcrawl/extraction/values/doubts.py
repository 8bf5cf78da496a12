"""Why a printed text may have been read wrongly. A value with one of these doubts waits for a person."""

from collections.abc import Iterable

from shopcrawl.base.messages import Message, message

# Numbers
NO_UNIT = message("value.no_unit", "No unit is printed.")
DIFFERENT_VALUES = message("value.different_values", "The text gives several different values.")
LISTED_VALUES = message("value.listed_values", "The text lists several values.")
SLASH_LIST = message("value.slash_list", "The slash lists several values.")
SLASH_FRACTION = message("value.slash_fraction", "The slash may mark a fraction or list two values.")
SLASH_SIDES = message("value.slash_sides", "The slashes may part the sides or list three sizes.")
RATIO_OR_TIME = message("value.ratio_or_time", "Two numbers with a colon may be a ratio or a time.")
ORDINAL = message("value.ordinal", "The number may be an ordinal.")
NUMBER_OF_WORD = message("value.number_of_word", "The number may belong to the word beside it.")
DASH_OR_MINUS = message("value.dash_or_minus", "The dash may be a minus sign.")
NEGATIVE = message("value.negative", "The number is negative, which such a measure seldom is.")
STRAY_MARK = message("value.stray_mark", "The mark before the number may be decimal.")
IN_ASIDE = message("value.in_aside", "The number stands in a remark in brackets, and may measure something else.")
FALLING_RANGE = message("value.falling_range", "The numbers fall, so the dash may not mark a range.")
SIDE_IS_RANGE = message("value.side_is_range", "One side is a range.")
COUNT_OR_SIDE = message("value.count_or_side", "The first number may be a count of pieces.")
PIECE_OR_ALL = message("value.piece_or_all", "The value may be that of one piece or of all.")
UNCOUNTED = message("value.uncounted", "The list gives no counts, so it may name each kind only once.")
SHARED_ENTRY = message("value.shared_entry", "An entry of the list may be of another thing, or optional.")

# Units
BITS_OR_BYTES = message("value.bits_or_bytes", "The unit may mean bits or bytes.")
BITS_AND_BYTES = message("value.bits_and_bytes", "One unit is in bits and the other in bytes; shops often mix them up.")
OTHER_PERIOD = message("value.other_period", "The energy use is given for another period.")

# Yes and no, choices, stock and codes
CROSS_OR_TICK = message("value.cross_or_tick", "An x may be a cross or a tick.")
YES_AND_NO = message("value.yes_and_no", "The text says both yes and no.")
OPTIONAL = message("value.optional", "The feature may be optional.")
NO_IN_NAME = message("value.no_in_name", "The no may be part of a name.")
DENIED_CHOICE = message("value.denied_choice", "The text may deny this choice.")
MORE_THAN_CHOICE = message("value.more_than_choice", "The text names more than this choice.")
SEVERAL_STOCK_STATES = message("value.several_stock_states", "The text gives several stock states.")
SEVERAL_CODES = message("value.several_codes", "The text lists several codes.")

# Prices
PRICE_MARK = message("value.price_mark", "The mark before the last three digits may be decimal or may group thousands.")
SEVERAL_PRICES = message("value.several_prices", "The text gives several prices.")
DISCOUNT_OR_RANGE = message("value.discount_or_range", "The amount may be a discount or the end of a range.")
ZERO_PRICE = message("value.zero_price", "A price of zero mostly stands for an unknown one.")

# What a person typed
MORE_THAN_VALUE = message("value.more_than_value", "Type the value alone, with no other words or signs.")


def unclear_mark(numeral: str) -> Message:
    return message(
        "value.unclear_mark", "The mark in {numeral} may be decimal or may group thousands.", numeral=numeral
    )


def several_choices(choices: Iterable[str]) -> Message:
    return message("value.several_choices", "Several choices match: {choices}.", choices=", ".join(choices))


def is_unknown_choice(note: str | None) -> bool:
    return isinstance(note, Message) and note.code == "value.unknown_choice"


def unknown_choice(spelling: str) -> Message:
    return message("value.unknown_choice", "'{spelling}' is none of the choices.", spelling=spelling)
