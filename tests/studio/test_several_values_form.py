def test_a_choice_is_given_several_values_in_the_browser(studio, browse):
    page = browse(studio)
    page.goto("/catalog/parameter")
    page.get_by_label("Název").first.fill("Konektory")
    page.locator("[name=type]").select_option("ratio")
    assert not page.locator("[name=multiple]").is_visible()
    page.locator("[name=type]").select_option("choice")
    page.locator("[name=choices]").fill("HDMI\nVGA")
    page.get_by_label("Výrobek může mít více hodnot").check()
    page.keyboard.press("Control+s")
    page.get_by_text("výběr, více hodnot").wait_for()
    assert studio.workspace.catalog.parameters(None)["konektory"].multiple
