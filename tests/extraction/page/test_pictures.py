import pytest

from shopcrawl.extraction.page.pictures import same_picture


@pytest.mark.parametrize(
    ("address", "left", "right"),
    [
        ("a.jpg{}", "", "?v=2"),
        ("a.jpg?t={}&w=800", "1699999999", "1700086399123"),
        ("a.JPG?{}", "5e8b1c2d", "abcdefab"),
        ("a.webp?{}", "1699999999", "1700086399"),
        ("a.png?hash={}", "9f86d081884c7d65", "2c26b46b68ffc68f"),
        ("a.png?zmena={}", "2027-03-05T10%3A00", "2027-03-06T10%3A00"),
        ("image.php?id=5&_={}", "0.31", "0.72"),
        ("pictures/5?version={}", "1.2", "1.3"),
    ],
)
def test_a_cache_buster_leaves_the_picture_the_same(address, left, right):
    assert same_picture(address.format(left), address.format(right))


@pytest.mark.parametrize(
    ("address", "left", "right"),
    [
        ("a.jpg?id={}&v=1", "1699999999", "1700086399"),
        ("a.jpg?imageId={}", "9f86d081884c7d65", "2c26b46b68ffc68f"),
        ("a.jpg?w={}", "80", "800"),
        ("a.jpg?t={}", "front", "back"),
        ("image.php?hash={}", "9f86d081884c7d65", "2c26b46b68ffc68f"),
        ("image.php?{}", "1234", "1235"),
        ("thumb?src={}", "a.jpg", "b.jpg"),
        ("{}.jpg?v=1", "1699999999", "1700086399"),
    ],
)
def test_what_selects_the_picture_makes_it_another(address, left, right):
    assert not same_picture(address.format(left), address.format(right))
