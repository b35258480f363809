"""The diagram parser's steps, one at a time, and its training."""

import io
from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np
import pytest
import torch
from safetensors.torch import save_file

import geokit
from geokit.geometry import Box
from geokit.parsing.image import draw_problem, parse_image, reader
from geokit.parsing.image.attachment import WIDTH
from geokit.parsing.image.canvas import Canvas, Style
from geokit.parsing.image.detection import detect, load_detector
from geokit.parsing.image.labels import interpret
from geokit.parsing.image.naming import name_points
from geokit.parsing.image.network import Detector
from geokit.parsing.image.ocr import Transcript, read_label
from geokit.parsing.image.sketch import FittedSketch, fit_sketch
from geokit.parsing.image.training.batches import as_batch, batches
from geokit.parsing.image.training.detector import losses, train_detector
from geokit.parsing.image.training.ranker import train_ranker
from geokit.parsing.image.training.synthetic import random_figure
from geokit.parsing.image.weights import read_weights, write_weights
from geokit.problem import Problem


def label(text, others=()):
    return interpret(Transcript(text, 1.0, Box(0, 10 + 10j), others))


def parsed(picture, text=""):
    buffer = io.BytesIO()
    picture.save(buffer, "PNG")
    return parse_image(buffer.getvalue(), text=text)


@pytest.mark.parametrize("text", ["17.5", "(4y - 10)°", "60°", r"16\sqrt{3}", r"\sqrt{26}", r"\frac{11}{5}", "B", "57"])
def test_a_label_is_read_without_the_line_through_its_box(text):
    canvas = Canvas(240, 100, Style(text_size=28))
    canvas.text(120 + 50j, text)
    box = canvas.truth.symbols[0].box
    canvas.segment(complex(0, box.high.imag - 1), complex(240, box.high.imag - 1))
    assert read_label(np.asarray(canvas.image()), box).text.replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize(
    ("text", "name", "value", "degrees"),
    [
        ("X", "X", "x", False),
        ("B'", "B'", "", False),
        ("0", "O", "", False),
        ("(2X + 7)°", "", "2x+7", True),
        ("yo", "", "y", True),
        ("(y2 - 1)°", "", "y^{2}-1", True),
        ("1,200 ft", "", "1200", False),
        ("3 m", "", "3", False),
        ("7√2", "", r"7\sqrt{2}", False),
        ("A = 50 in2", "", "50", False),
        ("pentagons", "", "", False),
    ],
)
def test_what_a_text_can_mean(text, name, value, degrees):
    found = label(text)
    assert (found.name, found.value, found.degrees) == (name, value, degrees)


def test_the_english_settles_a_doubtful_name():
    triangle = FittedSketch(np.array([0, 9, 9j]), (1, 1, 1), ((0, 1), (1, 2), (0, 2)), ())
    read = [(0, label("P")), (1, label("B", (("R", 0.2),)))]
    assert name_points(triangle, read, "") == ["P", "B", "A"]
    assert name_points(triangle, read, r"Find the area of \triangle P R S.") == ["P", "R", "S"]


def test_the_engine_rejects_a_misread_digit():
    angles = {"A, B, C": 60, "A, C, B": 50, "B, A, C": 70}
    literals = tuple(f"Equals(MeasureOf(Angle({name})), {size})" for name, size in angles.items())
    problem = Problem(points={"A": (41, 0), "B": (0, 71), "C": (100, 71)}, lines=("AB", "BC", "CA"), literals=literals)
    stages = parsed(draw_problem(problem)).stages
    smudged = [
        replace(one, text="80°", value="80", others=(("60°", 0.3),)) if one.value == "60" else one
        for one in stages.labels
    ]
    parse = reader.read_diagram(replace(stages, labels=smudged), "")
    assert sorted(literal[-3:-1] for literal in parse.problem.literals) == ["50", "60", "70"]
    assert any("contradictory" in warning and "80" in warning for warning in parse.warnings)


def test_a_label_follows_its_arrow():
    canvas = Canvas(440, 280, Style())
    a, b, c = 40 + 220j, 400 + 220j, 400 + 60j
    for start, end in ((a, b), (b, c), (c, a)):
        canvas.segment(start, end)
    canvas.right_angle(a, b, c)
    canvas.text(110 + 110j, "24°")
    canvas.leader(110 + 125j, 100 + 210j, -0.2)
    canvas.text(378 + 100j, "x°")
    assert geokit.solve(parsed(canvas.image(), "Find x.").problem).value == 66


def test_points_and_circles_of_generated_figures_are_found():
    hits = []
    for seed in range(8):
        picture, truth = random_figure(seed)
        sketch = fit_sketch(detect(np.asarray(picture)), np.asarray(picture))
        hits += [abs(sketch.points - point).min() < 6 for point in truth.points]
        hits += [any(abs(ring.radius - radius) < 3 for ring in sketch.rings) for _, radius in truth.circles]
    assert np.mean(hits) > 0.9


def test_the_detector_learns():
    figures = [(np.asarray(picture), truth) for picture, truth in map(random_figure, range(2))]
    (model,) = train_detector(figures, steps=14)
    with torch.no_grad():
        untrained, trained, shipped = (
            losses(m, as_batch(figures, Random(0))).sum() for m in (Detector(), model, load_detector())
        )
    assert shipped < trained < 0.97 * untrained


def test_each_worker_makes_its_own_batches_and_a_seed_repeats_them():
    figures = [(np.asarray(picture), truth) for picture, truth in map(random_figure, range(2))]
    first, second = islice(batches(figures, batch_size=4, workers=2, seed=3), 2)
    again = next(iter(batches(figures, batch_size=4, workers=0, seed=3)))
    assert len(first["picture"]) == 4
    assert all(torch.equal(first[key], again[key]) for key in first)
    assert not torch.equal(first["picture"], second["picture"])


def test_a_detector_of_other_widths_is_read_back(tmp_path):
    model = Detector((8, 16, 24, 32, 40)).eval()
    write_weights(model, tmp_path / "thin.safetensors")
    picture = torch.rand(1, 3, 32, 32)
    assert torch.equal(load_detector(tmp_path / "thin.safetensors")(picture)[0], model(picture)[0])


def test_the_ranker_learns():
    tables = np.random.default_rng(0).normal(size=(400, 4, WIDTH)) * (np.arange(WIDTH) < 4)
    ranker = train_ranker([(table, list(table[:, 0] == table[:, 0].max())) for table in tables[:300]], epochs=15)
    chosen = ranker(torch.from_numpy(tables[300:]).float())[..., 0].argmax(1).numpy()
    assert np.mean(chosen == tables[300:, :, 0].argmax(1)) > 0.85


def test_written_weights_are_read_back(tmp_path):
    model = torch.nn.Linear(3, 2)
    write_weights(model, tmp_path / "model.safetensors")
    assert torch.equal(read_weights(tmp_path / "model.safetensors")["weight"], model.weight)


def test_newer_weights_are_refused(tmp_path):
    save_file({"weight": torch.zeros(1)}, tmp_path / "next.safetensors", {"version": "2"})
    with pytest.raises(ValueError, match="newer geokit"):
        read_weights(tmp_path / "next.safetensors")
