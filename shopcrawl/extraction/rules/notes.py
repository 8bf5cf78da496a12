"""Why a rule is less than sure of a value."""

from shopcrawl.base.messages import message

# Where the value stands.
ASIDE = message("rule.aside", "it stands in a menu or by another product")
ADVERT = message("rule.advert", "it stands above the name, under a link to another page")
OTHER_SECTION = message("rule.other_section", "it stands in another section")
SECTION_OF_PART = message("rule.section_of_part", "its section may be about a part or another thing")
SUBSECTION = message("rule.subsection", "it stands in a subsection")
OTHER_TEXT = message("rule.other_text", "it is in another text")
COMPARISON = message("rule.comparison", "from a comparison table")
NO_OWN_COLUMN = message("rule.no_own_column", "no column is known to be this product's")
FILTER = message("rule.filter", "it is an option of a filter")

# The page tells of several models.
OTHER_MODEL = message("rule.other_model", "it belongs to another model")
MAYBE_OTHER_MODEL = message("rule.maybe_other_model", "it may belong to another model")
OTHER_MODEL_TAUGHT = message("rule.other_model_taught", "the rule was taught on another model's value")

# The markup is not as it was taught.
REDESIGNED = message("rule.redesigned", "the page's markup has changed")
ELEMENT_MISSING = message("rule.element_missing", "its element is missing")
ELEMENT_DIFFERS = message("rule.element_differs", "the element's attributes differ")
LABEL_UNIT_DIFFERS = message("rule.label_unit_differs", "the unit differs")
FEWER_CELLS = message("rule.fewer_cells", "the row has fewer cells")
LOOKS_LIKE_LABEL = message("rule.looks_like_label", "the text beside the label looks like another label or row")
MORE_MARKUP = message("rule.more_markup", "it has more markup than the example")

# Where the value starts and ends.
TEXT_BEFORE_DIFFERS = message("rule.text_before_differs", "the text before it differs")
TEXT_AFTER_DIFFERS = message("rule.text_after_differs", "the text after it differs")
WORDS_BEFORE_MISSING = message("rule.words_before_missing", "the words before it are missing")
MORE_TEXT = message("rule.more_text", "more text follows it")
MORE_LINES = message("rule.more_lines", "more lines follow it")
OTHER_END = message("rule.other_end", "it could end at another mark")
UNCLEAR_END = message("rule.unclear_end", "nothing but its neighbours says where it ends")
PART_OF_CODE = message("rule.part_of_code", "the number may be part of a code")

# What the value is.
UNLIKE_EXAMPLE = message("rule.unlike_example", "it is unlike the example")
OTHER_UNIT = message("rule.other_unit", "it is in another unit")
CROSSED_OUT = message("rule.crossed_out", "it is crossed out")
SEVERAL_IN_TEXT = message("rule.several_in_text", "the text holds several such values")
RUNNING_TEXT = message("rule.running_text", "it was read from running text")
BY_UNIT_ALONE = message("rule.by_unit_alone", "it is known by its unit alone")
BY_WORDING_ALONE = message("rule.by_wording_alone", "it is known only by its wording")
WORDS_DIFFER = message("rule.words_differ", "the words around it differ from the example's")
WORDS_BETWEEN = message("rule.words_between", "other words stand between the label and the value")
OF_PACKAGING = message("rule.of_packaging", "it is the packaging's")
SENTENCE_OF_PACKAGING = message("rule.sentence_of_packaging", "its sentence speaks of the packaging")
SENTENCE_OF_PART = message("rule.sentence_of_part", "its sentence may speak of a part or of another product")
OF_OTHER_THING = message("rule.of_other_thing", "the words after it say that it may measure something else")
OF_WHAT_UNSAID = message("rule.of_what_unsaid", "its sentence does not say what it is an amount of")
ONLY_THIS_TEXT = message("rule.only_this_text", "the rule knows only this very text, and finds no other value")
SENTENCE_DENIES = message("rule.sentence_denies", "its sentence denies it, or may speak of something else")
SIDES_COUNT = message("rule.sides_count", "the dimensions have another number of sides than the example's")
SIDES_ORDER = message("rule.sides_order", "the sides may stand in another order than the example's")
PICTURE_UNNAMED = message("rule.picture_unnamed", "nothing but its place says that it is the right picture")
BADGE = message("rule.badge", "the picture may be a badge, and not the product's photo")

# What the rest of the page, and the other rules, say of it.
PLACES_DIFFER = message("rule.places_differ", "the places that printed the example now differ")
PLACE_AGREES = message("rule.place_agrees", "another place on the page agrees")
ROW_MISSING = message("rule.row_missing", "its row is missing, so it was read from a sentence")
OFFER_AGREES = message("rule.offer_agrees", "the page's offer agrees")
OFFER_ALONE = message("rule.offer_alone", "only the page's offer points to it")
OFFER_PRICE_DIFFERS = message("rule.offer_price_differs", "the page's offer has another price")
OFFER_DIFFERS = message("rule.offer_differs", "the page's offer has another value")
OVERRIDDEN = message("rule.overridden", "another rule overrides this one")
FINDS_OTHER = message("rule.finds_other", "a rule finds another value")
FINDS_NOTHING = message("rule.finds_nothing", "the rule finds nothing here")

# What a person has said.
ABSENT_HERE = message("rule.absent_here", "this page was taught to have no such value")
ABSENT_ALIKE = message("rule.absent_alike", "a like place on another page was taught to hold no such value")
