"""The check that every page is held to finds faint text, even beside text that it has passed."""

import pytest

from tests.support.accessibility import violations
from tests.support.people import chromium

pytestmark = pytest.mark.browser

PAGE = """<!doctype html><html lang="en"><title>Round 1</title><main><h1>Round 1</h1>
<p style="color: #666">Table one</p><div style="{around}"><p style="color: #666; {own}">Table two</p></div>"""


def test_text_is_judged_again_when_it_or_its_background_differs():
    with chromium() as browser:
        page = browser.new_page()

        def rules_broken(around="", own="", more=""):
            page.set_content(PAGE.format(around=around, own=own) + more)
            return [violation.split()[0] for violation in violations(page)]

        assert rules_broken() == []
        assert rules_broken(more="<button></button>") == ["button-name"]
        for _ in range(2):
            assert rules_broken(own="color: #bbb") == ["color-contrast"]
            assert rules_broken(around="background: #888") == ["color-contrast"]
            assert rules_broken(around="opacity: 0.4") == ["color-contrast"]
