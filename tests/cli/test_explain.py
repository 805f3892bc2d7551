from pathlib import Path

import pytest

from trueup.reports import manual
from trueup.rules import RULES


@pytest.mark.parametrize("rule", RULES)
def test_every_rule_says_what_why_and_shows_an_example(folder, rule):
    code, out, _ = folder.run("explain", rule)
    heading, summary, reason, *_ = out.split("\n\n")
    assert (code, heading) == (0, f"{rule} ({RULES[rule].severity})")
    assert summary.endswith(".")
    assert not reason.startswith("Example")
    assert "\nExample:\n\n    " in out


def test_it_offers_only_the_ways_of_silencing_that_work(folder):
    assert "<!-- trueup-ignore: dead-link -->" in folder.run("explain", "dead-link").out
    assert "trueup-ignore" not in folder.run("explain", "hidden-text").out
    assert "trueup.toml" not in folder.run("explain", "incomplete-scan").out


def test_with_no_rule_it_lists_them(folder):
    assert [line.split()[0] for line in folder.run("explain").out.splitlines()] == list(RULES)


def test_an_unknown_rule_names_the_nearest(folder):
    assert folder.run("explain", "dead-lnk") == (
        2,
        "",
        "trueup: there is no rule 'dead-lnk'; did you mean 'dead-link'?\n",
    )


def test_the_manual_page_is_current():
    page = Path(__file__).parents[2] / "docs" / "rules.md"
    assert page.read_text(encoding="utf-8") == manual.markdown(), "run `make docs`"
