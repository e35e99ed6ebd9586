"""One view's styles cannot reach another's."""

# Every rule that a view has stands inside the rule for its section, and none steps out of it.
RULES = """[...document.querySelector('#view-styles').sheet.cssRules].map(section => {
    const within = rule => [...rule.cssRules ?? []].flatMap(inner => [inner.selectorText ?? '', ...within(inner)]);
    return [section.selectorText, within(section)] })"""


def test_each_views_rules_are_nested_in_its_section(page):
    page.visit()
    rules = dict(page.read(RULES))
    sections = page.read(
        "[...document.querySelectorAll('main > section, dialog')].map(e => `#${e.id}`)"
    )
    assert list(rules) == sections
    for selector in (
        part.strip()
        for some in rules.values()
        for each in some
        for part in each.split(",")
    ):
        assert "&" not in selector[1:] and not selector.startswith(
            ("& ~", "& +", "~", "+")
        )
