"""The figures that the papers print, all on Geometry3K's test split and by the `choice` measure.

GeoDRL: Peng et al., "GeoDRL: A Self-Learning Framework for Geometry Problem Solving using Reinforcement Learning in
Deductive Reasoning", 2023. Evolution: "Geometry Problem Solving based on Counterfactual Evolutionary Reasoning".
"""

# All, then Angle, Length, Area, Ratio, Line, Triangle, Quad, Circle and Other. GT means labelled literals.
GEODRL_2 = {
    "Human": (56.9, 53.7, 59.3, 57.7, 42.9, 46.7, 53.8, 68.7, 61.7, 58.3),
    "Human expert": (90.9, 89.9, 92.0, 93.9, 66.7, 95.9, 92.2, 90.5, 89.9, 92.3),
    "FiLM-BART": (33.0, 32.1, 33.0, 35.8, 50.0, 34.6, 32.6, 37.1, 30.1, 37.0),
    "Inter-GPS": (57.5, 59.1, 61.7, 30.2, 50.0, 59.3, 66.0, 52.4, 45.5, 48.1),
    "GeoDRL": (68.4, 75.5, 70.5, 22.6, 83.3, 77.8, 76.0, 62.9, 53.8, 48.1),
    "Inter-GPS (GT)": (78.3, 83.1, 77.9, 62.3, 75.0, 86.4, 83.3, 77.6, 61.5, 70.4),
    "GeoDRL (GT)": (89.4, 86.5, 93.7, 75.5, 100.0, 87.7, 93.1, 90.2, 78.3, 77.8),
}
EVOLUTION_1 = {
    "Inter-GPS": (55.1, 58.2, 57.3, 30.2, 58.3, 63.0, 63.5, 51.7, 41.8, 29.6),
    "GAN": (54.4, 57.0, 56.3, 32.1, 58.3, 56.8, 65.6, 52.4, 34.3, 25.9),
    "GAN+CER": (59.5, 58.3, 71.5, 11.4, 50.1, 51.9, 73.3, 46.2, 42.0, 88.9),
}

# Accuracy, then seconds and steps for a solved problem.
GEODRL_3 = {
    "Inter-GPS, predict": (77.5, 6.35, 6.68),
    "Inter-GPS, low-first": (77.3, 9.41, 15.30),
    "GeoDRL, beam 1": (84.7, 2.67, 2.27),
    "GeoDRL, beam 5": (89.4, 6.03, 2.34),
}
GEODRL_4 = {
    "Whole, beam 1": GEODRL_3["GeoDRL, beam 1"],
    "Whole, beam 5": GEODRL_3["GeoDRL, beam 5"],
    "No logic graph, beam 1": (67.1, 2.22, 1.92),
    "No logic graph, beam 5": (86.9, 4.21, 2.37),
    "No RL, beam 1": (81.9, 3.54, 2.22),
    "No RL, beam 5": (88.4, 8.56, 2.37),
    "No time penalty, beam 1": (84.3, 2.93, 2.28),
    "No time penalty, beam 5": (88.2, 6.53, 2.33),
    "No agent": (86.5, 5.83, 9.58),
}

# Accuracy; steps for all problems and for solved ones; seconds for all and for solved ones.
EVOLUTION_2 = {
    "Inter-GPS": ("55.07 ± 0.1", 39.97, 7.33, 57.13, 10.64),
    "GAN": ("54.4 ± 0.5", 49.05, 16.41, 66.69, 13.85),
    "GAN+CER": ("59.5 ± 0.75", 39.94, 10.72, 45.76, 15.73),
}

# Finding the expert sequences, training, and solving one problem.
EVOLUTION_3 = {
    "Inter-GPS": ("about 20 h", "812 s", "2 s"),
    "GAN": ("about 20 h", "376 s", "2 s"),
    "GAN+CER": ("about 20 h", "376 s", "1,602 s"),
}
