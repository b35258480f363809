"""The widgets' CSS: for what they show, whether live or as a still picture, and for their controls."""

from geokit.display.theme import CONCLUSION, FOUND, GOLD, MUTED, PAPER, PREMISE, RULE, adaptive, tint

CONTENT = f"""
.geokit tr.gk-now td{{background:{tint(CONCLUSION, 17)}}}
.geokit tr.gk-now td:first-child{{box-shadow:inset 4px 0 {adaptive(CONCLUSION)}}}
.geokit tr.gk-cited td{{background:{tint(PREMISE, 12)}}}
.geokit tr.gk-later{{opacity:.38}}
.gk-chip{{display:inline-block;margin:1px 3px 1px 0;padding:0 7px;border-radius:9px;font-size:12.5px;
  border:1px solid {tint(PREMISE, 50)};background:{tint(PREMISE, 13)}}}
.gk-chip.gk-idle{{background:none;border:1px dashed {adaptive(MUTED)};color:{adaptive(MUTED)}}}
.gk-chip.gk-changed{{outline:2px solid {adaptive(CONCLUSION)};outline-offset:-1px}}
.gk-chip.gk-changed.gk-idle{{outline-style:dashed}}
.gk-meter{{display:inline-block;box-sizing:border-box;width:52px;padding:0 4px;border-radius:3px;text-align:right;
  font-size:12px;font-variant-numeric:tabular-nums}}
.gk-read{{background:{tint(FOUND, 16)}}}
.gk-unread{{background:{tint(GOLD, 30)};text-decoration:underline wavy {adaptive(CONCLUSION)}}}
"""
# A doubled class outranks the rules of ipywidgets.
CONTROLS = f"""
.gk-panel.gk-panel{{border:1px solid {adaptive(RULE)};border-radius:8px;padding:10px 14px;max-width:1180px}}
.gk-working{{cursor:progress}}
.gk-working::after{{content:"Working…";position:sticky;bottom:8px;align-self:center;height:24px;margin-top:-24px;
  padding:0 12px;line-height:24px;border-radius:12px;color:{adaptive(PAPER)};background:{adaptive(PREMISE)};
  animation:gk-late 0s .2s backwards}}
@keyframes gk-late{{from{{visibility:hidden}}}}
.gk-row.gk-row{{flex-wrap:wrap;gap:2px 6px;align-items:center;overflow:visible}}
.gk-columns.gk-columns{{flex-wrap:wrap;gap:8px 20px;align-items:flex-start}}
.gk-panel .jupyter-button{{border-radius:4px}}
.gk-panel .widget-play .jupyter-button{{width:34px;padding:0}}
.gk-panel .widget-play{{width:auto}}
.gk-panel .widget-slider .widget-readout{{min-width:28px}}
.gk-panel .widget-checkbox input{{vertical-align:middle;margin-top:0}}
.gk-theorems .gk-meter{{line-height:19px}}
.gk-panel .widget-html-content{{min-width:0}}
.gk-code textarea{{font-family:monospace;font-size:12px}}
.gk-theorems.gk-theorems{{display:block;columns:270px;column-gap:22px}}
.gk-theorems .jupyter-widgets{{margin:0;height:23px;line-height:23px;align-items:center;overflow:hidden}}
.gk-theorems .jupyter-button{{height:21px;line-height:19px;padding:0 6px;text-align:left;background:none;
  color:{adaptive(MUTED)}}}
.gk-theorems .jupyter-button.gk-applies{{background:{tint(PREMISE, 16)};color:inherit;font-weight:600}}
.gk-theorems .jupyter-button:disabled{{text-decoration:line-through}}
.gk-theorems .jupyter-button.gk-hinted{{outline:2px solid {adaptive(CONCLUSION)};outline-offset:-2px}}
"""
