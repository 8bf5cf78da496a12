"""Why a value in a name or a description is only a suggestion."""

from shopcrawl.base.messages import message

UNLABELLED = message("prose.unlabelled", "No label beside it says which parameter it is.")
QUALIFIED = message("prose.qualified", "The word before its label may make it another parameter.")
OF_OTHER_THING = message("prose.of_other_thing", "It may be about a part, an accessory or another product.")
HEDGED = message("prose.hedged", "The text denies it, or gives it as a limit or an option.")
RIVALLED = message("prose.rivalled", "The text gives another value too.")
