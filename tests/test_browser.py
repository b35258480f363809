"""As a user would: in real JupyterLab, in headless Chromium."""

import io
import os
import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
from lab import CHROMIUM, browser, command, jupyterlab, run_all, write_notebook
from PIL import Image

import geokit
from geokit.display import standalone_html
from geokit.parsing.image import draw_problem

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


@pytest.fixture
def notebook(page, tmp_path):
    """Call it with some cells, to run them."""
    with jupyterlab(tmp_path) as address:

        def run(*cells):
            write_notebook(tmp_path / "lesson.ipynb", cells)
            run_all(page, address("lesson.ipynb"))

        page.set_viewport_size({"width": 1500, "height": 1100})
        yield run
        page.goto("about:blank")


def test_a_student_runs_a_notebook_and_uses_its_widgets(page, notebook):
    from playwright.sync_api import expect

    notebook(*CELLS)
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


def test_switching_cases_and_asking_for_hints(page, notebook):
    from playwright.sync_api import expect

    altitude = "In triangle ABC, AB = 15, AC = 13 and the altitude AD = 12. Find BC."
    chord = "from geokit.notebook import builtin\nexplorer(builtin('chord-and-distance'), model=None)"
    notebook(CELLS[0], f"stepper(geokit.solve({altitude!r}))", chord)
    stepper = page.locator(".gk-stepper")
    figure = stepper.locator("img").get_attribute("src")
    stepper.locator("select").first.select_option(index=1)
    expect(stepper.locator("img")).not_to_have_attribute("src", figure)
    stepper.locator("select").last.select_option(index=1)
    stepper.get_by_role("button", name="Next").click()
    expect(stepper.locator(".gk-now td").first).to_have_text("1")

    explorer = page.locator(".gk-theorem-explorer")
    for name in ("Chord", "Pythagoras", "Hint"):
        explorer.get_by_role("button", name=name).click()
    expect(explorer).to_contain_text("Nothing is left to do")
    for name in ("Undo", "Hint"):
        explorer.get_by_role("button", name=name).click()
    expect(explorer).to_contain_text("The goal is one step away")
    explorer.get_by_role("button", name="Compare paths").click()
    expect(explorer).to_contain_text("not finished")
    explorer.get_by_role("checkbox").first.uncheck()
    expect(explorer).not_to_contain_text("not finished")


def test_correcting_and_saving_widening_a_beam_and_asking_what_if(page, notebook, tmp_path):
    from playwright.sync_api import expect

    imports = "from geokit.display import beam_tree, evolution_replay"
    tree = "beam_tree(text, beam=1, model='untrained', theorems=['chords', 'pythagoras', 'law_of_cosines'])"
    notebook(CELLS[0], imports, "editor(text)", tree, "evolution_replay(text, first=[['pythagoras']])")
    editor = page.locator(".gk-editor")
    english, literals = (editor.locator("textarea").nth(number) for number in (0, 1))
    literals.fill(literals.input_value().replace(",6)", ",15)"))
    expect(editor).to_contain_text("Your corrections:")
    other = "In triangle ABC, AB = 5, BC = 12 and angle B = 90°. Find AC."
    english.fill(other)
    expect(editor).to_contain_text("set aside")
    editor.get_by_role("button", name="Save").click()
    expect(editor).to_contain_text("Saved")
    saved = (tmp_path / "solution.html").read_text(encoding="utf-8")
    assert other in saved and "AC = 13" in saved
    editor.get_by_role("button", name="Clear").click()
    expect(literals).to_have_value("")

    tree = page.locator(".gk-beam-tree")
    width = tree.locator(".widget-slider", has_text="Beam width").locator(".widget-readout")
    width.fill("3")
    width.press("Enter")
    tree.get_by_label("Fill place by place").uncheck()
    first_round = tree.locator("select option").filter(has_text=re.compile(r"^[123]\."))
    expect(first_round).to_have_count(3)
    expect(first_round.filter(has_text=re.compile("Chord|Pythagoras|cosines"))).to_have_count(3)
    expect(tree).to_contain_text("Answer: AC = 10")

    replay = page.locator(".gk-evolution-replay")
    replay.get_by_label("had").select_option(label=geokit.THEOREMS["chords"].title)
    expect(replay).to_contain_text("No longer solved")


def test_a_widget_with_no_kernel_shows_a_picture_and_what_to_run(page, notebook):
    from playwright.sync_api import expect

    notebook(CELLS[0], "stepper(text)")
    output = page.locator(".jp-CodeCell .jp-Cell-outputArea").nth(1)
    advice = output.get_by_text("To use it, run the cells above")
    expect(output.get_by_role("button", name="Next")).to_be_visible()
    expect(advice).to_be_hidden()
    command(page, "docmanager:save")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(advice).to_be_visible()
    expect(output.get_by_role("button", name="Next")).to_be_hidden()
    page.reload()
    expect(output.get_by_text("model not found")).to_be_attached()
    expect(output.get_by_text("model not found")).to_be_hidden()
    expect(advice).to_be_visible()
    expect(output.locator("img")).to_be_visible()
    command(page, "notebook:run-all-cells")
    expect(output.get_by_role("button", name="Next")).to_be_visible()
    expect(advice).to_be_hidden()


def test_the_editor_takes_the_same_picture_twice_and_a_large_one(page, notebook):
    from playwright.sync_api import expect

    notebook(CELLS[0], "editor('Find CE.')")
    editor = page.locator(".gk-editor")

    def upload(content):
        with page.expect_file_chooser() as chooser:
            editor.get_by_role("button", name="Upload a diagram").click()
        chooser.value.set_files({"name": "d.png", "mimeType": "image/png", "buffer": content})

    def png(picture):
        picture.save(file := io.BytesIO(), "PNG", compress_level=0)
        return file.getvalue()

    picture = draw_problem(next(one for one in geokit.load_builtin() if one.id == "hourglass")).convert("RGB")
    large = png(picture.resize(np.array(picture.size) * 3200 // max(picture.size), Image.Resampling.BICUBIC))
    assert len(large) > 10 * 2**20
    for content in (png(picture), png(picture), large):
        upload(content)
        expect(editor.get_by_alt_text("The diagram, with what was read")).to_be_visible()
        editor.get_by_role("button", name="Solve").click()
        expect(editor).to_contain_text("Answer: CE = 12")
        editor.get_by_role("button", name="Remove the diagram").click()
        expect(editor.get_by_alt_text("The diagram, with what was read")).to_have_count(0)
    upload(b"no picture " * 2**20)
    expect(editor).to_contain_text("The diagram was not read")


def test_charts_fit_a_narrow_window_and_curves_grow_while_the_cell_runs(page, notebook, tmp_path):
    from playwright.sync_api import expect

    page.set_viewport_size({"width": 1024, "height": 1100})
    names = ["a legend with a long name", "and one with a longer name still", "exhaustive", "low-first"]
    chart = f"from geokit.display import line_chart\nline_chart(dict.fromkeys({names}, [1, 2]), x_title='step')"
    training = "import os, time\ncurves = training_curves('loss', 'reward', 'steps')\n"
    training += "while not os.path.exists('stop'):\n    curves({'loss': 1})\n    time.sleep(0.5)"
    notebook(CELLS[0], chart, training)
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    outputs = page.locator(".jp-CodeCell .jp-Cell-outputArea")
    expect(outputs.nth(2).locator(".scatterlayer .point").nth(3)).to_be_attached()
    (tmp_path / "stop").touch()
    expect(outputs.nth(1).locator(".legendtext")).to_have_count(len(names))
    for output, part in ((outputs.nth(1), ".legendtext"), (outputs.nth(2), ".annotation-text")):
        cell = output.bounding_box()
        for box in (words.bounding_box() for words in output.locator(part).all()):
            assert cell["x"] < box["x"] and box["x"] + box["width"] < cell["x"] + cell["width"]


def lesson(number, **smaller):
    """The code cells of a notebook of the course, with other values for some of its parameters."""
    (path,) = (Path(__file__).parent.parent / "notebooks").glob(f"{number}_*.ipynb")
    parameters, *others = (cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code")
    return [parameters + "".join(f"\n{name} = {value!r}" for name, value in smaller.items()), *others]


def cell_with(words, cells):
    (cell,) = (cell for cell in cells if words in cell)
    return cell


def run_to_the_end(page, notebook, cells):
    """Returns the outputs of the cells, none of which may fail."""
    from playwright.sync_api import expect

    notebook(*cells, "print('The end.')")
    outputs = page.locator(".jp-CodeCell .jp-Cell-outputArea")
    errors = outputs.get_by_text("Traceback (most recent call last)")
    expect(outputs.get_by_text("The end.").or_(errors)).to_be_attached()
    assert errors.all_inner_texts() == []
    return outputs


def twice(cells):
    return [cell for cell in cells for _ in range(2)]


def assert_pairs_are_alike(outputs, pairs):
    """Of the outputs of `twice`. Charts are left out, since they are drawn some time after a cell ends."""
    shown = ".jp-OutputArea-output:is(.jp-RenderedText, .jp-RenderedMarkdown, .jp-RenderedHTML)"
    shown += ":not([data-mime-type*=stderr])"  # Python gives a warning only once
    texts = outputs.evaluate_all(
        "(cells, shown) => cells.map(cell => [...cell.querySelectorAll(shown)].map(one => one.innerText).join(''))",
        shown,
    )
    first, second = texts[: 2 * pairs : 2], texts[1 : 2 * pairs : 2]
    assert sum(map(bool, first)) > pairs / 3
    assert first == second


def test_the_cells_of_02_and_03_can_be_run_again_and_a_rule_can_be_changed(page, notebook):
    from playwright.sync_api import expect

    cells = [cell for cell in lesson("02") + lesson("03") if not cell.startswith(("source(", "graph_viewer("))]
    cells = [cell.replace("in geokit.load_builtin()", "in geokit.load_builtin()[:2]") for cell in cells]
    cells = [cell.replace("range(150)", "range(2)") for cell in cells]
    uncited = cell_with("def altitude", cells).replace("** 2), premises", "** 2), []")  # 03's second thing to try
    checker = cell_with("geokit.check(", cells)
    outputs = run_to_the_end(page, notebook, [*twice(cells), uncited, checker])
    assert_pairs_are_alike(outputs, len(cells))
    expect(outputs.nth(2 * cells.index(checker))).to_contain_text("the proof holds")
    expect(outputs.nth(2 * len(cells))).to_contain_text("Answer: PS = 12")
    expect(outputs.nth(2 * len(cells) + 1)).to_contain_text("line")
    expect(outputs.nth(2 * len(cells) + 1)).not_to_contain_text("the proof holds")


def test_the_loss_curve_of_04_is_the_students_alone(page, notebook):
    from playwright.sync_api import expect

    cells = lesson("04", device="cpu")
    shorter = "config = PRESETS[preset].but(problems='generated:3', validation='generated:1', rounds=2, "
    shorter += "teacher_steps=2, imitation_steps=2, steps_per_round=2, imitation_episodes=2, episodes_per_round=2)"
    phases = "print([(row['phase'] == 'teacher', row['step']) for row in run.metrics])"
    outputs = run_to_the_end(page, notebook, [*cells[:2], shorter, cell_with("training_curves(", cells), phases])
    expect(outputs.nth(4)).to_contain_text("[(True, 2), (False, 4), (False, 6), (False, 8)]")
    loss = outputs.nth(3).locator(".scatterlayer .trace").first
    expect(loss.locator(".point")).to_have_count(3)
    assert outputs.nth(3).locator(".js-plotly-plot").evaluate("chart => chart.data[0].x") == [4, 6, 8]


def test_08_keeps_its_page_draws_a_numeric_axis_and_can_be_run_again(page, notebook, tmp_path):
    from playwright.sync_api import expect

    cells = [cell for cell in lesson("08", every=600, seeds=1) if not cell.startswith("source(")]
    experiments = cells.index(cell_with("= reproduce(", cells))
    before, after = cells[:experiments], cells[experiments + 1 :]
    # The experiments run only once, since they are dear and their seconds vary. Their table is shown again.
    outputs = run_to_the_end(
        page, notebook, [*twice(before), cells[experiments], "tables.accuracy(results)", *twice(after)]
    )
    assert_pairs_are_alike(outputs, len(cells))

    written = outputs.get_by_text("The page is").last.inner_text().removeprefix("The page is").strip()
    assert "low-first" in (tmp_path / written).read_text(encoding="utf-8")
    chart = outputs.locator(".js-plotly-plot").first
    expect(chart.locator(".xtick")).to_have_text(["0", "10", "20", "30", "40", "50"])  # as text, all 51 are labels
    assert chart.evaluate("chart => chart.layout.xaxis.type") == "linear"


HELD_UP = """import os, time
from geokit.engine import Theorem
slow = Theorem('slow', 'A slow theorem', 'Waits to be let go.')

@slow.rule('waiting')
def wait(s):
    while os.path.exists('hold'):
        time.sleep(0.05)
    yield from ()

explorer(text, model=None, theorems=[slow, 'triangle_angle_sum', 'pythagoras'])"""


def test_widgets_show_that_they_work_a_counterexample_added_points_and_a_syllabus(page, notebook, tmp_path):
    from playwright.sync_api import expect

    false = "stepper('ABCD is a parallelogram. Prove that AC = BD.')"
    puzzle = "In triangle ABC, M is the midpoint of BC. AD bisects angle BAC and BD is perpendicular to AD. "
    puzzle += "AB = 7 and AC = 13. Find DM."
    chords = "from geokit.notebook import builtin\nexplorer(builtin('crossing-chords'), model=None, syllabus={!r})"
    cells = [CELLS[0], HELD_UP, false, f"stepper({puzzle!r})", chords.format("gcse"), chords.format("us-high-school")]
    outputs = run_to_the_end(page, notebook, cells)
    held_up, refuted, added, gcse, high_school = (outputs.nth(n).locator(".gk-panel") for n in range(1, 6))

    notice = "panel => { const it = getComputedStyle(panel, '::after'); return it.visibility + it.content; }"
    (tmp_path / "hold").touch()
    held_up.get_by_role("button", name="Triangle angle sum").click()
    page.wait_for_function(f"panel => ({notice})(panel) === 'visible\"Working…\"'", arg=held_up.element_handle())
    (tmp_path / "hold").unlink()
    expect(held_up).not_to_have_class(re.compile("gk-working"))
    assert "Working" not in held_up.evaluate(notice)

    expect(refuted).to_contain_text(re.compile("refuted", re.I))
    expect(refuted).to_contain_text(re.compile(r"AC = \d.*BD = \d"))
    assert letters_in(refuted) >= set("ABCD")

    given = letters_in(added)
    line = added.locator(".widget-readout").first
    line.fill("99")  # the slider stops at the last line
    line.press("Enter")
    expect(added).to_contain_text("Answer: DM = 3")
    assert given == set("ABCDM") < letters_in(added)

    expect(gcse.get_by_role("button", name="Pythagoras")).to_be_visible()
    expect(gcse.get_by_role("button", name="Menelaus")).to_have_count(0)
    for explorer in (gcse, high_school):
        explorer.get_by_role("button", name="Chord").click()
    expect(high_school).to_contain_text("Solved: ED = 12")  # the kernel has taken both clicks by now
    expect(gcse).not_to_contain_text("Solved")


def letters_in(panel):
    """The points that are named in a widget's figure."""
    picture = panel.locator("img").first.evaluate("image => fetch(image.src).then(file => file.text())")
    return set(re.findall(r">([A-Z])</t", picture))


@pytest.mark.parametrize("width", [340, 700, 820])
def test_nothing_overlaps_or_overflows_on_a_narrow_exported_page(page, width):
    page.set_viewport_size({"width": width, "height": 500})
    page.set_content(standalone_html(geokit.solve(geokit.generate(7))))
    page.locator("tr").last.scroll_into_view_if_needed()
    figure, table = (page.locator(f".gk-beside>div:nth-child({n})").first.bounding_box() for n in (1, 2))
    assert figure["y"] + figure["height"] <= table["y"] or figure["x"] + figure["width"] <= table["x"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_an_exported_page_lights_the_line_under_the_pointer(page):
    from playwright.sync_api import expect

    page.set_content(standalone_html(geokit.solve(TRIANGLE)))
    expect(page.locator(".l2")).to_have_css("display", "none")
    page.locator(".r2").hover()
    expect(page.locator(".l2")).to_have_css("display", "inline")
    expect(page.locator(".l1")).to_have_css("display", "none")
