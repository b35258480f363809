"""The hues are Okabe and Ito's, which stay apart under every common kind of colour blindness."""

PAPER = "#ffffff"
INK = "#1c2430"
MUTED = "#5d6877"
RULE = "#d5dae1"
SHADE = "#dce4ef"

BLUE = "#0072b2"
ORANGE = "#c65200"
GREEN = "#007f5f"
PINK = "#b4508c"
GOLD = "#d99400"
SKY = "#56b4e9"

PREMISE = BLUE
CONCLUSION = ORANGE
FOUND = GREEN
