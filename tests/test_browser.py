"""As a user would: in real JupyterLab, in headless Chromium."""

import os

import pytest
from lab import CHROMIUM, browser, command, jupyterlab, run_all, write_notebook

import geokit
from geokit.display import standalone_html

# CI must not pass by skipping.
pytestmark = pytest.mark.skipif(not CHROMIUM and os.environ.get("CI") != "true", reason="no chromium on PATH")

TRIANGLE = "In triangle ABC, AB = 6, BC = 8 and angle B = 90°. Find AC."
CELLS = [
    f"import geokit\nfrom geokit.display import editor, explorer, stepper, training_curves\ntext = {TRIANGLE!r}",
    "geokit.solve(text)",
    "stepper(text)",
    "explorer(text, model=None)",
    "editor()",
    "curves = training_curves('loss')\nfor step in range(5):\n    curves({'step': step, 'loss': 5 - step})",
]


@pytest.fixture(scope="module")
def page():
    assert CHROMIUM, "CI needs chromium on PATH"
    with browser() as page:
        yield page


def test_a_student_runs_a_notebook_and_uses_its_widgets(page, tmp_path):
    from playwright.sync_api import expect

    write_notebook(tmp_path / "lesson.ipynb", CELLS)
    with jupyterlab(tmp_path) as address:
        run_all(page, address("lesson.ipynb"))
        outputs = page.locator(".jp-CodeCell .jp-Cell-outputArea")
        expect(outputs.nth(1)).to_contain_text("Answer: AC = 10")
        assert outputs.nth(1).locator("img").evaluate("image => image.decode().then(() => image.naturalWidth)") > 200

        stepper = page.locator(".gk-stepper")
        figure = stepper.locator("img").get_attribute("src")
        for line in "12":
            stepper.get_by_role("button", name="Next").click()
            expect(stepper.locator(".gk-now td").first).to_have_text(line)
        assert stepper.locator("img").get_attribute("src") != figure
        stepper.locator(".widget-play button").first.click()
        expect(stepper).to_contain_text("Answer: AC = 10")

        explorer = page.locator(".gk-theorem-explorer")
        explorer.get_by_role("button", name="Pythagoras").click()
        expect(explorer).to_contain_text("Solved: AC = 10")
        explorer.get_by_role("button", name="Undo").click()
        expect(explorer).not_to_contain_text("Solved")

        editor = page.locator(".gk-editor")
        editor.locator("textarea").first.fill(TRIANGLE.replace("6", "15"))
        expect(editor).to_contain_text("Given: AB = 15")
        editor.get_by_role("button", name="Solve").click()
        expect(editor).to_contain_text("Answer: AC = 17")

        expect(outputs.nth(5).locator(".scatterlayer .point")).to_have_count(5)
        assert page.locator(".jp-RenderedText[data-mime-type*=stderr]").all_inner_texts() == []

        command(page, "apputils:change-theme", theme="JupyterLab Dark")
        expect(stepper.locator("img")).to_have_css("color-scheme", "dark")
        page.goto("about:blank")


def test_an_exported_page_lights_the_line_under_the_pointer(page):
    from playwright.sync_api import expect

    page.set_content(standalone_html(geokit.solve(TRIANGLE)))
    expect(page.locator(".l2")).to_have_css("display", "none")
    page.locator(".r2").hover()
    expect(page.locator(".l2")).to_have_css("display", "inline")
    expect(page.locator(".l1")).to_have_css("display", "none")
