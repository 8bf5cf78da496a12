"""What Heureka and Zboží.cz take in an offer. Their feeds have one outline, but other elements and carriers."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, StringConstraints

from shopcrawl.shop.formats.kept import Kept

PLAIN_NAME = r"[A-Za-z_][A-Za-z0-9_.-]*"
_Name = Annotated[str, StringConstraints(pattern=f"^{PLAIN_NAME}$")]


class Element(BaseModel):
    """An element that goes back as it came."""

    tag: _Name
    text: str = ""
    attributes: dict[_Name, str] = {}
    children: list["Element"] = []


@dataclass(frozen=True)
class Comparer:
    name: str
    namespace: str
    required: tuple[str, ...]
    longest: dict[str, int]
    days: str
    """The pattern of DELIVERY_DATE."""
    currencies: tuple[str, ...]
    tags: frozenset[str]
    """Its elements besides those of COMMON_TAGS."""
    carriers: frozenset[str]
    deliveries: Kept[list[dict[str, str]]]
    rest: Kept[list[Element]]


def _set(*texts: str) -> frozenset[str]:
    return frozenset(" ".join(texts).split())


COMMON_TAGS = _set(
    "PRODUCT PRODUCTNAME DESCRIPTION URL IMGURL IMGURL_ALTERNATIVE MANUFACTURER BRAND CATEGORYTEXT EAN ISBN PRODUCTNO",
    "PRICE VAT CURRENCY AVAILABILITY ITEM_TYPE DUES",
)
DELIVERY_PARTS = ("DELIVERY_ID", "DELIVERY_PRICE", "DELIVERY_PRICE_COD")
_COMMON_CARRIERS = """ALZABOX BALIKOVNA_NA_ADRESU CESKA_POSTA DB_SCHENKER DHL DPD DPD_PICKUP DSV EMONS FEDEX FOFR
    GEBRUDER_WEISS GEIS GLS GLS_PARCELSHOP HDS MESSENGER ONE_COURIER ONE_POINT ONLINE PPL PPL_PARCELSHOP
    RABEN_LOGISTICS TNT TOPTRANS UPS VLASTNI_PREPRAVA ZASILKOVNA ZASILKOVNA_NA_ADRESU"""
SAME_CARRIERS = {
    "BALIKOVNA_DEPOTAPI": "CESKA_POSTA_BALIKOVNA",
    "CESKA_POSTA_NAPOSTU": "CESKA_POSTA_NA_POSTU",
    "RHENUS_LOGISTICS": "RHENUS",
    "123KURIER": "123_KURYR",
}
"""Heureka's code, and that of Zboží.cz."""

HEUREKA = Comparer(
    name="Heureka",
    namespace="",
    required=("PRODUCTNAME", "URL", "IMGURL", "PRICE_VAT", "CATEGORYTEXT", "DELIVERY_DATE", "DELIVERY"),
    longest={"PRODUCTNAME": 200, "URL": 300, "IMGURL": 255, "CATEGORYTEXT": 255, "ITEMGROUP_ID": 36},
    days=r"[0-9]{1,3}",
    currencies=("CZK", "EUR"),
    tags=_set(
        "HEUREKA_CPC ACCESSORY GIFT GIFT_ID EXTENDED_WARRANTY SPECIAL_SERVICE SALES_VOUCHER VIDEO_URL",
        "MANUFACTURER_POSTAL_ADDRESS MANUFACTURER_ELECTRONIC_ADDRESS",
    ),
    carriers=_set(
        _COMMON_CARRIERS,
        *SAME_CARRIERS,
        "ALZAPOINT BALIKOVNA_BOX CESKA_POSTA_DOPORUCENA_ZASILKA CSAD_LOGISTIK_OSTRAVA DPD_BOX GLS_PARCELBOX ONE_BOX",
        "PPL_PARCELBOX QDL SEEGMULLER SLOVENSKA_POSTA UPS_ACCESS_POINT WEDO_BOX WEDO_HOME WEDO_POINT Z_BOX",
    ),
    deliveries=Kept("heureka.delivery", list[dict[str, str]]),
    rest=Kept("heureka.rest", list[Element]),
)
ZBOZI = Comparer(
    name="Zboží.cz",
    namespace="http://www.zbozi.cz/ns/offer/1.0",
    required=("PRODUCTNAME", "DESCRIPTION", "URL", "IMGURL", "PRICE_VAT", "DELIVERY_DATE"),
    longest={"PRODUCTNAME": 255, "CATEGORYTEXT": 500, "ITEMGROUP_ID": 36},
    days=r"[0-9]{1,3}|-1",
    currencies=("CZK",),
    tags=_set(
        "MAX_CPC MAX_CPC_SEARCH EXTRA_MESSAGE FREE_GIFT_TEXT SHOP_DEPOTS VISIBILITY EROTIC PRODUCT_LINE LIST_PRICE",
        "RELEASE_DATE PRICE_BEFORE_DISCOUNT CONDITION CONDITION_DESC WARRANTY EPREL_ID SALES_VOUCHER",
        "CUSTOM_LABEL_0 CUSTOM_LABEL_1 CUSTOM_LABEL_2 CUSTOM_LABEL_3",
    ),
    carriers=_set(
        _COMMON_CARRIERS,
        *SAME_CARRIERS.values(),
        "DACHSER HELICAR IN_TIME_KURYR LAGERMAX NAS_KURYR TOPTRANS_DEPO VLASTNI_VYDEJNI_MISTA",
    ),
    deliveries=Kept("zbozi.delivery", list[dict[str, str]]),
    rest=Kept("zbozi.rest", list[Element]),
)
