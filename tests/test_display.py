"""Figures, pages and charts."""

import base64
import cmath
import math
import re
import subprocess
import sys
from dataclasses import replace
from html.parser import HTMLParser
from itertools import combinations, pairwise
from xml.etree import ElementTree

import plotly.graph_objects as go
import pytest

import geokit
from geokit import display
from geokit.display import theme
from geokit.display.diagram import Diagram
from geokit.display.figures import diagram_of
from geokit.display.pages import question
from geokit.display.static_chart import sketch
from geokit.engine import start
from geokit.export import from_json, to_json, to_latex
from geokit.scene.layout import lay_out
from geokit.solver import prepare

BUILTIN = {problem.id: problem for problem in geokit.load_builtin()}
MARKUP = '<img src=x onerror="f()"></style></svg><script>f()</script>&\x00'


def elements(picture, tag):
    return list(ElementTree.fromstring(picture.svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def texts(picture):
    return ["".join(text.itertext()).replace("\xa0", " ") for text in elements(picture, "text")]


def paths(picture, **attributes):
    found = [path for path in elements(picture, "path") if attributes.items() <= path.attrib.items()]
    return [path.get("d") for path in found]


def places(data):
    return [complex(float(x), float(y)) for x, y in re.findall(r"[ML] ?(-?[\d.]+) (-?[\d.]+)", data)]


def tags(markup):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(markup)
    return found


def fitted(text):
    return lay_out(start(prepare(geokit.Problem(text=text))[0]))


def angle(at, a, vertex, b):
    return abs(math.degrees(cmath.phase((at[a] - at[vertex]) / (at[b] - at[vertex]))))


@pytest.mark.parametrize("problem", [*list(BUILTIN.values())[::3], *map(geokit.generate, range(8))], ids=lambda p: p.id)
def test_labels_touch_no_line_and_no_other_label(problem):
    picture = display.draw(geokit.solve(problem))
    assert set(problem.points) <= set(texts(picture))
    boxes = []
    for text, words in zip(elements(picture, "text"), texts(picture)):
        size = float(text.get("font-size"))
        boxes.append(
            (complex(float(text.get("x")), float(text.get("y")) - size / 3), 0.2 * size * len(words), size / 3)
        )
    for (a, wide, high), (b, other_wide, other_high) in combinations(boxes, 2):
        assert abs((a - b).real) > wide + other_wide or abs((a - b).imag) > high + other_high
    lines = [places("M" + run) for data in paths(picture, fill="none") for run in data.split("M") if "A" not in run]
    ink = [a + (b - a) * i / 150 for line in lines for a, b in pairwise(line) for i in range(151)]
    for middle, wide, high in boxes:
        assert not any(abs((spot - middle).real) < wide and abs((spot - middle).imag) < high for spot in ink)
        assert picture.box.low.real < middle.real - wide and middle.real + wide < picture.box.high.real


def test_givens_are_written_and_marked():
    picture = display.draw(
        "In triangle ABC, angle B = 90, AB = 2x + 1 and angle C = 35. D is the midpoint of AC. Find BC."
    )
    assert sorted(texts(picture)) == ["2x + 1", "35°", "?", "A", "B", "C", "D"]
    (square,) = [places(data) for data in paths(picture, **{"stroke-width": "1.1"}) if "A" not in data]
    assert angle(dict(enumerate(square)), 0, 1, 2) == pytest.approx(90, abs=1)
    assert len(paths(picture, **{"stroke-width": "1.3"})) == 2  # a tick on each half of AC


def test_each_pair_of_parallels_has_its_own_number_of_arrows():
    picture = display.draw("ABCD is a parallelogram and AB = 4. Find CD.")
    assert len(paths(picture, **{"stroke-width": "1.3"})) == 1 + 1 + 2 + 2


def test_a_shaded_difference_is_painted_then_rubbed_out():
    (mask,) = elements(display.draw(BUILTIN["circle-minus-square"]), "mask")
    assert [(path.get("fill"), "A" in path.get("d")) for path in mask] == [("white", True), ("black", False)]


def test_a_proof_reveals_its_auxiliary_line_and_its_answer_in_turn():
    solution = geokit.solve(BUILTIN["arch-radius"])
    diagram = Diagram(start(solution.problem), solution.proof)
    drawn = next(n for n, line in enumerate(solution.proof, 1) if line.theorem == "connect_points")
    assert not paths(diagram.picture(drawn - 1), **{"stroke-dasharray": "5 5"})
    assert paths(diagram.picture(drawn), **{"stroke-dasharray": "5 5"})
    assert any(words.endswith("?") for words in texts(diagram.picture(0)))
    assert not any("13" in words for words in texts(diagram.picture(0)))
    assert any(words.endswith("13") for words in texts(diagram.picture(len(solution.proof))))


def test_highlights_lie_on_their_parts():
    problem = BUILTIN["hourglass"]
    picture = display.draw(problem, highlight=[("segment", "CE")], premises=[("segment", ("A", "B"))])
    at = Diagram(start(problem)).at
    for colour, ends in ((theme.CONCLUSION, "CE"), (theme.PREMISE, "AB")):
        (data,) = paths(picture, stroke=colour)
        assert places(data) == pytest.approx([at[end] for end in ends], abs=0.1)
    with pytest.raises(ValueError, match="not in this figure"):
        display.draw(problem, highlight=[("segment", "CZ")])
    with pytest.raises(ValueError, match="not a part"):
        display.draw(problem, highlight=[("angle", "CE")])


def test_tikz_shows_what_svg_shows():
    solution = geokit.solve(BUILTIN["arch-radius"])
    page = to_latex(solution)
    nodes = re.findall(r"\\node\[.*\] at \S+ \{(.*)\};", page)
    assert [re.sub(r"\\textit|[{}]", "", node) for node in nodes] == texts(display.draw(solution))
    assert page.count("dashed") == len(paths(display.draw(solution), **{"stroke-dasharray": "5 5"})) > 0


@pytest.mark.parametrize("point", ["P", "Point(P)"])
def test_a_point_on_a_segment_is_among_the_givens_where_no_diagram_shows_it(point):
    literals = (f"PointLiesOnLine({point}, Line(A, C))", "Equals(LengthOf(Line(A,P)),10)", "Find(LengthOf(Line(P,C)))")
    assert "Given: P is on AC, AP = 10." in question(geokit.Problem(literals=literals))
    drawn = geokit.Problem(literals=literals, points={"A": (0, 0), "P": (40, 0), "C": (90, 0)}, lines=("AC",))
    assert "Given: AP = 10." in question(drawn)


def test_segments_that_a_proof_finds_equal_are_dashed_from_that_line_on():
    solution = geokit.solve("a b c = triangle; d = angle_bisector b a c, on_dia a b; m = midpoint b c ? para d m a c")
    step = next(n for n, line in enumerate(solution.proof, 1) if line.text in ("DN = AN", "AN = DN", "DN = BN"))
    before, after = (diagram_of(solution).picture(n).svg.count("dasharray") for n in (step - 1, step))
    assert after == before + 1


def test_a_fitted_triangle_has_the_given_shape_and_stands_upright():
    at = fitted("In triangle ABC, AB = 7, BC = 5 and angle B = 110. Find AC.").points
    assert angle(at, *"ABC") == pytest.approx(110, abs=0.2)
    assert abs(at["A"] - at["B"]) / abs(at["B"] - at["C"]) == pytest.approx(1.4, rel=0.01)
    lowest = sorted(place.imag for place in at.values())[1:]
    assert lowest[0] == pytest.approx(lowest[1], abs=1e-3)


ALTITUDE = "In triangle ABC, AB = 15, AC = 13 and the altitude AD = 12. Find BC."


def span(at, ends):
    return abs(at[ends[0]] - at[ends[1]])


@pytest.mark.parametrize(
    ("text", "measure", "values"),
    [
        (ALTITUDE, lambda at: 15 * span(at, "BC") / span(at, "AB"), [4, 14]),
        ("A, B and C lie on circle O. Angle AOB = 80. Find angle ACB.", lambda at: angle(at, *"ACB"), [40, 140]),
        ("In triangle ABC, angle A = 30, AC = 8 and BC = 5. Find angle B.", lambda at: angle(at, *"ABC"), [53, 127]),
    ],
)
def test_each_case_is_drawn_as_it_is(text, measure, values):
    answers = geokit.solve(text).answers
    drawn = [diagram_of(from_json(to_json(answer))).at for answer in answers]
    assert list(map(measure, drawn)) == pytest.approx(values, abs=0.2)
    assert [answer.value for answer in answers] == pytest.approx(values, abs=0.2)


@pytest.mark.parametrize("problem", list(BUILTIN.values())[1::4], ids=lambda problem: problem.id)
def test_a_model_is_drawn_roomy_to_scale_and_in_its_own_order(problem):
    state = start(replace(problem, points={}))
    at, _, faithful = lay_out(state)
    gaps = [abs(a - b) for a, b in combinations(at.values(), 2)]
    assert faithful and min(gaps) > 0.08 * max(gaps)
    for line in state.figure.lines:
        assert sum(span(at, ends) for ends in pairwise(line)) == pytest.approx(span(at, (line[0], line[-1])))
    for quantity in state.mentioned:
        if quantity.kind in ("angle", "length") and (known := state.known(quantity)):
            drawn = angle(at, *quantity.names) if quantity.kind == "angle" else span(at, quantity.names)
            assert drawn == pytest.approx(known, rel=1e-3)


def test_a_rectangle_is_not_drawn_as_a_square():
    at = fitted("ABCD is a rectangle and AC = 10. Find BD.").points
    assert abs(math.log(span(at, "AB") / span(at, "BC"))) > 0.1


@pytest.mark.parametrize("order", ["A,B,C", "A,C,B"])
def test_standing_a_figure_upright_keeps_a_stated_way_round(order):
    at = lay_out(start(geokit.Problem(literals=("Triangle(A,B,C)", f"Anticlockwise({order})", "Find(x)")))).points
    a, b, c = (at[point].conjugate() for point in order.split(","))
    assert ((c - a) / (b - a)).imag > 0


def test_an_arrangement_with_no_model_is_not_drawn():
    literals = ("Triangle(A,B,C)", "Anticlockwise(A,B,C)", "Anticlockwise(A,C,B)", "Find(LengthOf(Line(A,B)))")
    assert texts(display.draw({"literals": literals})) == ["no figure was found that fits"]
    assert "<img" not in geokit.solve({"literals": literals})._repr_mimebundle_()["text/html"]


def test_fitted_tangents_touch_their_circle():
    at, radii, faithful = fitted("PA and PB are tangent to circle O at A and B. Angle APB = 50. Find angle AOB.")
    assert faithful
    assert [angle(at, *"OAP"), angle(at, *"OBP"), angle(at, *"APB")] == pytest.approx([90, 90, 50], abs=0.3)
    assert [abs(at[point] - at["O"]) for point in "AB"] == pytest.approx([radii["O"]] * 2, rel=0.005)


def test_separate_shapes_are_to_one_scale_and_apart():
    at = fitted("Triangle ABC is similar to triangle DEF. AB = 4, DE = 10, BC = 6. Find EF.").points
    assert abs(at["D"] - at["F"]) / abs(at["A"] - at["C"]) == pytest.approx(2.5, rel=0.01)
    assert max(at[point].real for point in "ABC") < min(at[point].real for point in "DEF")


def test_a_missing_point_is_fitted_among_those_that_are_given():
    problem = BUILTIN["midsegment"]
    at = lay_out(start(replace(problem, points={p: problem.points[p] for p in "ABCE"}))).points
    assert at["D"] == pytest.approx((at["A"] + at["B"]) / 2, abs=0.01)
    assert angle(at, *"ABC") == pytest.approx(angle({p: complex(*problem.points[p]) for p in "ABC"}, *"ABC"))


@pytest.mark.parametrize("givens", ["AB = 1, BC = 1000 and angle B = 90", "AB = 1, BC = 2 and CA = 10"])
def test_what_cannot_be_drawn_to_scale_says_so(givens):
    text = f"In triangle ABC, {givens}. Find angle A."
    assert "not to scale" in texts(display.draw(text))
    gaps = [abs(a - b) for a, b in combinations(fitted(text).points.values(), 2)]
    assert min(gaps) > 0.05 * max(gaps)


def luminance(colour):
    channels = [int(colour[i : i + 2], 16) / 255 for i in (1, 3, 5)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("colour", [theme.INK, theme.MUTED, theme.BLUE, theme.ORANGE, theme.GREEN, theme.PINK])
def test_text_has_enough_contrast_in_both_themes(colour):
    assert (luminance(theme.PAPER) + 0.05) / (luminance(colour) + 0.05) >= 4.5
    assert (luminance(theme.DARK[colour]) + 0.05) / (luminance(theme.DARK[theme.PAPER]) + 0.05) >= 4.5


def test_themes_and_saving(tmp_path):
    assert theme.INK not in display.draw(BUILTIN["ladder"], theme="dark").svg
    assert theme.DARK[theme.INK] not in display.draw(BUILTIN["ladder"], theme="light").svg
    display.draw(BUILTIN["ladder"]).save(tmp_path / "ladder.svg")
    assert theme.adaptive(theme.INK) in (tmp_path / "ladder.svg").read_text(encoding="utf-8")
    with pytest.raises(ValueError, match="theme must be"):
        display.draw(BUILTIN["ladder"], theme="sepia")
    with pytest.raises(ValueError, match=r"\.svg"):
        display.draw(BUILTIN["ladder"]).save(tmp_path / "ladder.png")


def test_a_solution_shows_with_no_script_and_no_inline_svg():
    solution = geokit.solve(BUILTIN["chord-and-distance"])
    found = tags(solution._repr_mimebundle_()["text/html"])
    names = [tag for tag, _ in found]
    assert names.count("tr") == len(solution.proof) and not {"svg", "script"} & set(names)
    image = base64.b64decode(dict(found)["img"]["src"].removeprefix("data:image/svg+xml;base64,"))
    assert "30" in "".join(ElementTree.fromstring(image).itertext())


def test_a_problem_shows_its_choices_but_not_its_key():
    page = replace(BUILTIN["ladder"], choices=(1.5, "none"), answer=98765.0)._repr_mimebundle_()["text/html"]
    assert "(A) 1.5" in page and "(B) none" in page and "<img" in page and "98765" not in page


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ({"literals": ["Find(LengthOf("]}, "cannot be read"),
        ({"image": "missing.png", "text": "Find x."}, "missing.png"),
        ({"literals": ["Equals(x,1)", "Equals(x,2)", "Find(x)"]}, "conflict"),
        ({"points": 3}, "points"),
    ],
)
def test_a_failure_displays_its_cause(source, said):
    solution = geokit.solve(source)
    assert said in solution._repr_mimebundle_()["text/html"] and said in display.standalone_html(solution)
    assert solution.problem is None or solution.problem._repr_mimebundle_()["text/html"]


def test_text_stays_text():
    plain = BUILTIN["hourglass"]
    name = '<b a="">&'
    problem = replace(plain, id=MARKUP, text=MARKUP, choices=(MARKUP,), points={**plain.points, name: (9.0, 9.0)})
    solution = geokit.solve(replace(problem, literals=(*problem.literals, MARKUP)))
    assert solution.status == "solved" and name in texts(display.draw(solution))
    chart = display.bar_chart({MARKUP: 1}, title=MARKUP)
    assert "<" not in chart.layout.title.text + chart.data[0].x[0] and MARKUP[:-1] + "\ufffd" in texts(sketch(chart))
    pages = [shown._repr_mimebundle_()["text/html"] for shown in (problem, solution, chart)]
    for page in (*pages, display.standalone_html(solution), display.gallery([problem]).html):
        assert not any(tag == "script" or {"onerror", "a"} & set(attributes) for tag, attributes in tags(page))


def test_a_standalone_page_needs_nothing_else_and_lights_each_line():
    solution = geokit.solve(BUILTIN["hourglass"])
    found = tags(display.standalone_html(solution))
    assert not any(tag == "script" or {"src", "href"} & set(attributes) for tag, attributes in found)
    assert sum(tag == "g" and "gk-step" in attributes["class"] for tag, attributes in found) == len(solution.proof)


def test_a_chart_is_plotly_with_a_picture_in_proportion():
    chart = display.bar_chart({"a": 1, "b": 3}, title="Sizes")
    bundle = chart._repr_mimebundle_()
    assert isinstance(chart, go.Figure) and bundle["application/vnd.plotly.v1+json"]["data"][0]["y"] == [1, 3]
    assert bundle["text/html"].startswith("<img") and len(str(bundle)) < 8000
    first, second = (abs(bar[1] - bar[2]) for bar in map(places, paths(sketch(chart), fill=theme.BLUE)))
    assert second / first == pytest.approx(3, rel=0.01)


def test_a_sketch_repeats_follows_the_theme_and_reads_no_tex():
    chart = display.line_chart({"_a $x^$": [1, 2], "中": [2, 1]}, title="$5 or $6")
    picture = sketch(chart)
    assert {"_a $x^$", "中", "$5 or $6"} <= set(texts(picture))
    assert picture.svg == sketch(chart).svg
    assert theme.INK not in replace(picture, theme="dark").svg


def test_a_line_skips_gaps_and_can_be_logarithmic():
    chart = display.line_chart({"loss": [100, None, 10, math.nan, 1]}, log_y=True)
    (data,) = paths(sketch(chart), stroke=theme.BLUE, **{"stroke-width": "2"})
    a, b, c = places(data)
    assert b - a == pytest.approx(c - b, abs=0.3) and c.imag > a.imag
    with pytest.raises(ValueError, match="has 2 values, but x has 3"):
        display.line_chart({"loss": [1, 2]}, [1, 2, 3])


def test_the_other_charts():
    assert display.histogram([1, 1, 3]).data[0].y == (2, 0, 1)
    assert {"r", "c", "5"} <= set(texts(sketch(display.heatmap([[0, 5]], rows=["r"], columns=["c", "c"]))))
    assert {"p", "q"} <= set(texts(sketch(display.scatter_chart({"p": ([1], [2]), "q": ([3], [4])}))))
    assert "own" in texts(sketch(display.chart(go.Figure(go.Bar(x=["own"], y=[2])))))
    assert "run this cell" in texts(sketch(display.chart(go.Figure(go.Pie(values=[1])))))[0]
    for empty in (display.histogram([]), display.bar_chart({}), display.line_chart({"a": []}), display.heatmap([])):
        assert "nan" not in sketch(empty).svg


def test_the_picture_of_a_small_heatmap_has_its_numbers():
    assert {"0.123", "0.877"} <= set(texts(sketch(display.heatmap([[0.1234, None], [0, 0.8766]]))))
    assert "0.123" not in texts(sketch(display.heatmap([[0.1234] + [1] * 20])))


def test_showing_a_solution_loads_nothing_heavy():
    code = "import sys, geokit; geokit.solve('AB = 3 and BC = 4 and AB ⊥ BC. Find AC.')._repr_mimebundle_();"
    code += "assert 'geokit.display.diagram' in sys.modules;"
    code += "assert not {'torch', 'plotly', 'ipywidgets', 'matplotlib'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
