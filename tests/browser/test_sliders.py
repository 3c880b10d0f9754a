import itertools
import json
import re

import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def slider_counts(site):
    """The number of sliders of each chapter."""
    return {
        f"chapters/{page.parent.name}.md": page.read_text("utf-8").count(
            'class="slider"'
        )
        for page in sorted(site.glob("chapters/*/index.html"))
    }


@pytest.fixture(scope="module")
def busiest(slider_counts):
    return max(slider_counts, key=slider_counts.get)


def test_the_book_has_twelve_sliders(slider_counts):
    assert sum(slider_counts.values()) >= 12


def test_every_slider_follows_the_keyboard(
    visit, unfold, site, slider_counts, chapter_file
):
    page = visit(chapter_file)
    unfold(page)
    figures = page.locator("figure.slider").all()
    assert len(figures) == slider_counts[chapter_file]
    for figure in figures:
        file = site / chapter_file[:-3] / figure.get_attribute("data-src")
        data = json.loads(file.resolve().read_text("utf-8"))
        positions = itertools.product(*(range(len(texts)) for texts in data["labels"]))
        frames = dict(zip(positions, data["frames"], strict=True))
        assert len({frame["src"] for frame in frames.values()}) > 1
        expect(figure.locator(".hint")).not_to_be_empty()

        inputs = figure.get_by_role("slider").all()
        for (i, control), key in itertools.product(
            enumerate(inputs), ["End", "Home", "ArrowRight"]
        ):
            control.press(key)
            position = tuple(int(each.input_value()) for each in inputs)
            labels, frame = data["labels"][i], frames[position]
            assert (
                position[i] == {"End": len(labels) - 1, "Home": 0, "ArrowRight": 1}[key]
            )
            expect(figure.locator("img:visible")).to_have_attribute("src", frame["src"])
            expect(figure.locator(".readout")).to_have_text(frame["readout"])
            expect(figure.locator("output").nth(i)).to_have_text(labels[position[i]])
            expect(control).to_have_attribute("aria-valuetext", labels[position[i]])


def test_a_slider_loads_late_without_moving_the_text_and_follows_a_finger(
    visit, busiest
):
    page = visit(busiest)
    page.wait_for_load_state("networkidle")
    figure = page.locator("figure.slider:visible").last
    data = figure.get_attribute("data-src").split("/")[-1]
    assert not [r for r in page.requests_made if r.url.endswith(data)]
    height = figure.bounding_box()["height"]

    figure.scroll_into_view_if_needed()
    control = figure.get_by_role("slider").first
    expect(control).to_be_visible()
    assert figure.bounding_box()["height"] == pytest.approx(height, abs=1)

    control.tap(position={"x": 2, "y": 18})
    expect(control).to_have_value("0")
    control.tap(position={"x": control.bounding_box()["width"] - 2, "y": 18})
    expect(control).to_have_value(control.get_attribute("max"))


def test_print_shows_the_still(visit, unfold, busiest):
    page = visit(busiest)
    figure = page.locator("figure.slider:visible").first
    still = figure.locator("img:not(.frame)").get_attribute("src")
    unfold(page)
    expect(figure.locator("img:visible")).to_have_attribute("src", re.compile("^data:"))
    page.emulate_media(media="print")
    expect(figure.locator("img:visible")).to_have_attribute("src", still)


def test_without_javascript_the_still_stays(visit, busiest):
    figure = visit(busiest, java_script_enabled=False).locator("figure.slider").first
    expect(figure.locator("img")).to_be_visible()
    expect(figure.locator(".controls")).to_be_hidden()


def test_without_its_data_the_still_stays(visit, busiest):
    page = visit(busiest)
    page.route("**/*.json", lambda route: route.fulfill(body="broken"))
    page.route("**/search_index.json", lambda route: route.continue_())
    page.reload()
    figure = page.locator("figure.slider:visible").last
    figure.scroll_into_view_if_needed()
    expect(figure.locator(".hint")).to_contain_text("読み込めませんでした")
    expect(figure.locator("img")).to_be_visible()
    expect(figure.locator(".controls")).to_be_hidden()
