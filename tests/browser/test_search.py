import posixpath
import re
from collections import defaultdict

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bookbuild import source

FIRST_PAGES = """async (queries) => {
    const input = document.forms.search.query;
    const results = document.querySelector(".md-search-result");
    const found = {};
    for (const query of queries) {
        await new Promise((resolve) => {
            const changes = { childList: true, subtree: true };
            new MutationObserver(resolve).observe(results, changes);
            input.value = query;
            input.dispatchEvent(new InputEvent("input"));
        });
        found[query] = results.querySelector("a")?.href;
    }
    return found;
}"""


def open_search(page):
    page.get_by_title("検索", exact=True).tap()
    expect(page.locator(".md-search-result__meta")).to_contain_text("入力してください")
    return page


@pytest.fixture
def page(visit):
    return open_search(visit("index.md"))


def test_every_glossary_name_finds_its_teaching_page_first(page, url_of, pytestconfig):
    """Reads the glossary's Markdown, not the index that the build made of it."""
    glossary = source.read(pytestconfig.rootpath / "docs/appendix/glossary.md")
    row = r"(?m)^\| *\[(.+?)\]\((.+?\.md)[^)]*\) *((?:\|[^|]*){4})\|"
    teachers = defaultdict(set)  # Two terms may share a reading or an API name.
    for term, file, others in re.findall(row, source.strip_checks(glossary)):
        for name in re.split("[|、]", term + others):
            if re.search(r"\w", name):
                teachers[name.strip(" `")].add(
                    url_of(posixpath.normpath(f"appendix/{file}"))
                )
    required = {
        "交差エントロピー",
        "ジニ不純度",
        "共役勾配法",
        "ゆうど",
        "ジニ係数",
        "likelihood",
    }
    assert required <= set(teachers)
    found = page.evaluate(FIRST_PAGES, list(teachers))
    assert {name: url for name, url in found.items() if url not in teachers[name]} == {}


def test_width_case_and_kana_do_not_matter(page, url_of):
    forms = ["ユウド", "ﾕｳﾄﾞ", "ＬＩＫＥＬＩＨＯＯＤ", "　尤度 ", "mw.likelihood()"]
    expected = dict.fromkeys(forms, url_of("chapters/likelihood.md"))
    assert page.evaluate(FIRST_PAGES, forms) == expected


@pytest.mark.parametrize("mode", ["light", "dark"])
def test_results_are_highlighted_and_accessible(visit, mode):
    page = open_search(visit("index.md", color_scheme=mode))
    page.keyboard.insert_text("ゆうど")
    excerpt = page.locator(".md-search-result__article > mark").first
    expect(excerpt).to_have_text("尤度")
    page.wait_for_function("document.getAnimations().length === 0")
    violations = Axe().run(page, ".md-search").response["violations"]
    assert [v for v in violations if v["impact"] in ("serious", "critical")] == []


def test_ime_input(page, root, url_of):
    ime = page.context.new_cdp_session(page)
    ime.send(
        "Input.imeSetComposition",
        {"text": "ゆうど", "selectionStart": 3, "selectionEnd": 3},
    )
    expect(page.locator(".md-search-result mark").first).to_be_visible()
    confirm = {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    ime.send("Input.dispatchKeyEvent", confirm)
    ime.send("Input.insertText", {"text": "尤度"})
    expect(page.locator(".md-search__input")).to_have_value("尤度")
    assert page.url == root

    expect(page.locator(".md-search-result mark").first).to_be_visible()
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(re.escape(url_of("chapters/likelihood.md"))))


def test_the_index_loads_at_the_first_query(page):
    with page.context.expect_event("request", lambda r: r.url.endswith("/index.json")):
        assert not [r for r in page.requests_made if r.url.endswith("/index.json")]
        page.keyboard.insert_text("尤度")


def test_nonsense_and_markup_find_nothing(page):
    queries = ["ぬゅぽぺ", "zzqxj", "<b>尤度</b>", "(?:.*)", "mfrac", "\\mathbf{w}_{"]
    assert page.evaluate(FIRST_PAGES, queries) == dict.fromkeys(queries)
    expect(page.locator(".md-search-result__meta")).to_contain_text("見つかりません")


def test_markup_in_a_page_is_shown_as_text(page):
    section = {"location": "", "title": "<i>題</i>", "text": "a <b>&amp;</b>"}
    index = {"pages": [[section]], "terms": []}
    page.context.route("**/index.json", lambda route: route.fulfill(json=index))
    page.keyboard.insert_text("<b>")
    result = page.locator(".md-search-result__article")
    expect(result).to_have_text("<i>題</i>a <b>&amp;</b>")
    expect(result.locator("mark")).to_have_text("<b>")
