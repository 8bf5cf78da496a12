from shopcrawl.store.shop.claims import BackedClaim, Claim, Evidence, SeenClaim

LISTED = ["1 × 2 × 3 cm", 10, 20, 30, "mm", None, 7, "Rozměry"]
CLAIM = Claim("1 × 2 × 3 cm", number=10, number2=20, number3=30, unit="mm", page_id=7, label="Rozměry")


def test_what_was_stored_by_position_is_read_and_stored_again_by_name():
    evidence = Evidence.from_json({"chosen": LISTED, "pages": [7], "seen": [[True, *LISTED]], "own": None})
    assert evidence == Evidence(CLAIM, [7], [SeenClaim(CLAIM, is_primary=True)], None)
    assert evidence.to_json()["seen"][0]["claim"]["label"] == "Rozměry"
    assert Evidence.from_json(evidence.to_json()) == evidence
    assert BackedClaim.from_json({"claim": LISTED, "urls": []}) == BackedClaim(CLAIM, [])


def test_a_field_that_a_stored_claim_lacks_has_its_default():
    assert Claim.from_json({"value": "černá", "text": "Black"}) == Claim("Black", value="černá")
