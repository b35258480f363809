"""How the colours follow a light or a dark page, and the pages' fonts and style."""

from geokit.scene.colours import (
    BLUE,
    CONCLUSION,
    FOUND,
    GOLD,
    GREEN,
    INK,
    MUTED,
    ORANGE,
    PAPER,
    PINK,
    PREMISE,
    RULE,
    SHADE,
    SKY,
)

# Everything is drawn in its light colour. This says what each becomes on a dark page.
DARK = {
    PAPER: "#111111",
    INK: "#e8ebef",
    MUTED: "#a3adba",
    RULE: "#3a414b",
    SHADE: "#2f3a49",
    BLUE: "#5cb8f0",
    ORANGE: "#ff9e4a",
    GREEN: "#45d1a5",
    PINK: "#e59cc6",
    GOLD: "#f0e442",
    SKY: "#9ad8ff",
}
THEMES = ("auto", "light", "dark")

SANS = "system-ui,-apple-system,'Segoe UI','Liberation Sans',sans-serif"
SERIF = "'STIX Two Text','Times New Roman','Liberation Serif',serif"


def adaptive(colour: str) -> str:
    """The CSS value that follows the page's colour scheme, which JupyterLab sets with its theme."""
    return f"light-dark({colour},{DARK[colour]})"


def tint(colour: str, percent: int) -> str:
    return f"color-mix(in srgb,{adaptive(colour)} {percent}%,transparent)"


# JupyterLab styles every table in an output, so these selectors have to be more specific than its own.
STYLE = f"""
.geokit{{font-family:{SANS};font-size:14px;line-height:1.45}}
.geokit img,.geokit svg{{max-width:100%;height:auto}}
div.geokit.geokit p{{margin:0 0 8px;max-width:70em;text-align:left}}
.gk-beside{{display:flex;flex-wrap:wrap;gap:8px 24px;align-items:flex-start}}
.gk-beside>div{{min-width:0}}
.gk-wide{{flex:1 1 340px;max-width:720px}}
.gk-muted{{color:{adaptive(MUTED)};font-size:13px}}
.gk-premise{{color:{adaptive(PREMISE)}}}
.gk-conclusion{{color:{adaptive(CONCLUSION)}}}
.gk-found{{color:{adaptive(FOUND)}}}
div.geokit.geokit p.gk-case{{margin-top:18px;font-size:15px}}
.gk-note{{border-left:3px solid {adaptive(GOLD)};background:{tint(GOLD, 12)};padding:5px 10px;overflow-wrap:anywhere}}
div.geokit.geokit table{{border-collapse:collapse;margin:0 0 8px;width:100%;table-layout:auto;font-size:14px}}
div.geokit.geokit table tr{{background:none}}
div.geokit.geokit table td{{border:0;border-bottom:1px solid {adaptive(RULE)};padding:4px 8px;text-align:left;\
vertical-align:baseline;line-height:1.35}}
div.geokit.geokit table td.gk-muted:first-child{{text-align:right;width:1.4em}}
""".replace("\n", "")
