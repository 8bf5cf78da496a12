"""Fills in a page's form as a browser would, with the fields that the page itself gives it."""

import lxml.html


class Form:
    def __init__(self, client, page):
        """Takes a path, or the response that shows the form."""
        page = client.get(page) if isinstance(page, str) else page
        (form,) = lxml.html.fromstring(page.text).xpath("//main//form[@method='post'][not(@class='inline')]")
        self.client, self.url = client, form.get("action") or str(page.url)
        self.fields = dict(form.form_values())
        # A parser of HTML5 drops the line break that follows the tag.
        self.fields |= {each.name: each.value.removeprefix("\n") for each in form.xpath(".//textarea")}

    def send(self, **changes):
        """None clears a checkbox."""
        fields = {name: text for name, text in (self.fields | changes).items() if text is not None}
        return self.client.submit(self.url, **{name: text.replace("\n", "\r\n") for name, text in fields.items()})


def text_of(response):
    return " ".join(lxml.html.fromstring(response.text).find(".//main").text_content().split())
