from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shopcrawl import compare_products
from shopcrawl.extraction.comparing import compare, describe

FIELDS = ("name", "brand", "mpn", "gtin", "description", "category", "price", "specs")
PIECES = 'Sony WH-1000XM4 B5 pro Pro for pouzdro černá white 2x 8 GB 1,7 l 0 cm 23.8" 120x60cm ks sada M XL + 00 ² ٣ x'


def compared(one, other):
    return compare(*(describe(each if isinstance(each, dict) else {"name": each}) for each in (one, other)))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ('Monitor iiyama G-Master GB2470HSU-W5, 23.8"', "iiyama g master gb2470hsu w5 1920 x 1080 pixel 2380 monitor"),
        ('Monitor BenQ BL3290QT, 31.5"', "BenQ 32 Bildschirm BL3290QT Black 5 ms"),
        ("Sony WH-1000XM4 černá", "Sony WH1000XM4 schwarz Kopfhörer"),
        ("Liebherr CU 231", "Liebherr CU231"),
        ("Konvice Tefal KI730D30 1,7 l 2 400 W", "Tefal KI 730D30 rychlovarná konvice 1700 ml, 2400W"),
        ('Televize LG OLED55C31LA 55"', "LG OLED55C31LA 139 cm"),
        ({"name": "Tefal rychlovarná konvice", "mpn": "KI730D30"}, "Konvice Tefal KI730D30"),
    ],
)
def test_one_product_is_sure_however_it_is_spelled(one, other):
    found = compared(one, other)
    assert found.probability >= 0.9
    assert found.reasons()[0].code == "comparing.same_code"


@pytest.mark.parametrize(
    ("one", "other", "code"),
    [
        ("iiyama G-Master GB2470HSU-W5", "iiyama g master gb2470hsu b5", "models_differ"),
        ("ASUS ZenScreen MB16ACE", "ASUS ZenScreen MB16ACV", "models_differ"),
        ("Canon EOS 450D", "Canon EOS 400D", "models_differ"),
        ("Apple iPhone 13 128 GB", "Apple iPhone 14 128 GB", "models_differ"),
        ("Nikon Z6 II tělo", "Nikon Z6 III tělo", "models_differ"),
        ("Bosch GSR 18V-55", "Bosch GSB 18V-55", "models_differ"),
        ("Samsung Galaxy A52 8 GB 128 GB", "Samsung Galaxy A52 8GB/256GB", "sizes_differ"),
        ("Matrace Dormeo Air 160x200 cm", "Matrace Dormeo Air 180 x 200 cm", "sizes_differ"),
        ("Baterie Varta Longlife AA 4 ks", "Baterie Varta Longlife AA 8 ks", "packs_differ"),
        ("Whiskas kapsička 6x 100 g", "Whiskas kapsička 12x 100 g", "packs_differ"),
        ("Granule Brit Care Adult 12 kg", "Brit Care Adult 2x12kg", "multipack"),
        ("Granule Brit Care Adult 12 kg", "Brit Care Adult 12 kg Doppelpack", "multipack"),
        ("Brit Care Adult jehněčí 12 kg", "Brit Care Adult Lachs 12 kg", "variants_differ"),
        ("Postel Laura 160x200 dub", "Postel Laura 160x200 buk", "variants_differ"),
        ("Sony WH-1000XM4 černá", "Sony WH-1000XM4 Silber", "colors_differ"),
        ("Tričko Nike Park pánské M", "Tričko Nike Park pánské XL", "variants_differ"),
        ("Apple iPhone 13", "Pouzdro pro Apple iPhone 13", "accessory"),
    ],
)
def test_a_sibling_is_contradicted(one, other, code):
    found = compared(one, other)
    assert found.probability < 0.5
    assert found.contradiction.code == f"comparing.{code}"
    assert found.reasons()[-1] == found.contradiction


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ('Dell P2422H, 23.8"', 'Dell P2422H 24"'),
        ('Philips 273B9, 27"', "philips 273b9 68 58cm"),
        ("Samsung T7 1 TB", "Samsung T7 1000GB"),
        ("Kingston Fury 2x8GB", "Kingston Fury 16 GB"),
        ("Omega Seamaster 600 m", "Omega Seamaster 45 mm"),
        ("Samsung S60A", "Samsung S24A600NWU"),
    ],
)
def test_another_way_to_say_it_is_no_contradiction(one, other):
    assert compared(one, other).contradiction is None


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("ViewSonic VP2768", "ViewSonic VP2768a"),
        ("Samsung Galaxy S21 5G", "Samsung Galaxy S21+ 5G"),
        ("Apple iPhone 13 128 GB černý", "Apple iPhone 13 Pro 128 GB černý"),
        ("Philips Sonicare HX6062", "Philips Sonicare HX6062 4 ks"),
        ("Canon EOS 450D", "Baterie Canon EOS 450D"),
    ],
)
def test_what_only_one_name_adds_is_left_to_a_person(one, other):
    found = compared(one, other)
    assert found.probability < 0.9
    assert found.contradiction is None


def test_barcodes_outweigh_names_but_not_a_contradiction():
    kettle = {"name": "Rychlovarná konvice Tefal bílá", "gtin": "0196068981150"}
    assert compare_products(kettle, {"name": "Tefal Wasserkocher", "gtin": 196068981150}) >= 0.9
    assert compare_products(kettle, kettle | {"gtin": "4718017450706"}) < 0.5
    assert compare_products(kettle, kettle | {"name": "Rychlovarná konvice Tefal černá"}) < 0.9
    assert compared(kettle, kettle | {"name": "Zahradní hadice"}).contradiction.code == "comparing.unrelated_names"


def test_memory_in_the_details_tells_configurations_apart():
    own = {"name": "Dell Vostro 5510", "specs": [("Paměť", "16 GB"), ("SSD", "512 GB")]}
    assert compare_products(own, {"name": "Dell Vostro 5510", "description": "16GB RAM, 512GB SSD"}) > 0.5
    found = compared(own, {"name": "Dell Vostro 5510", "description": "8GB RAM, 512GB SSD"})
    assert found.probability < 0.82
    assert "The details give different memory: 16 GB and 8 GB." in found.reasons()


def test_prices_count_only_in_one_currency():
    def with_prices(own, theirs):
        return compare_products({"name": "Stan Husky Bizam", "price": own}, {"name": "Husky Bizam", "price": theirs})

    assert with_prices("2 490 Kč", "99,90 €") == with_prices(None, float("nan"))
    assert with_prices(2490, "2490.00") == with_prices(Decimal(2490), 2490.0) > with_prices(2490, 249)


@pytest.mark.parametrize("blank", [{}, {"name": None}, {"name": " - "}])
def test_blank_offers_are_not_alike(blank):
    assert compare_products(blank, blank) < 0.1


def test_anything_but_a_mapping_is_refused():
    with pytest.raises(TypeError, match="mapping"):
        compare_products("Sony WH-1000XM4", {"name": "Sony"})


def test_index_keys_meet_across_spacing():
    assert "b1980db5" in describe({"name": "iiyama B1980D-B5"}).keys().keys() & describe({"name": "b1980d b5"}).keys()


names = st.lists(st.sampled_from(PIECES.split()), max_size=10).map(" ".join)
odd = st.one_of(names, st.text(), st.none(), st.booleans(), st.integers(), st.floats(), st.decimals(), st.binary())
offers = st.one_of(
    st.fixed_dictionaries({"name": names}, optional={"description": names, "mpn": names}),
    st.dictionaries(st.sampled_from(FIELDS), odd | st.lists(st.tuples(odd, odd), max_size=3)),
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(offers, offers)
def test_any_offers_give_one_probability_in_either_order(one, other):
    found = compared(one, other)
    assert 0 <= found.probability <= 1
    assert compare_products(other, one) == pytest.approx(found.probability, abs=1e-9)
    assert all(each.code for each in found.reasons())


@pytest.mark.parametrize("part", ["Náhradní sklíčidlo", "Uhlíky pro", "Koffereinlage für", "Walizka do"])
def test_a_part_is_not_its_device_by_the_code_that_they_share(part):
    assert compared("Makita DDF484Z", f"{part} Makita DDF484Z").probability < 0.9


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Hecht 546 SC", "Sekačka na trávu Hecht 546 SC"),
        ("Makita DDF484Z uhlíky", "Uhlíky pro Makita DDF484Z"),
        ("Brit Care Adult 24 kg", "Brit Care Adult 2x12kg"),
    ],
)
def test_a_purpose_or_a_total_is_no_contradiction(one, other):
    assert compared(one, other).contradiction is None
