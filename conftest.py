"""What nbval compares in the notebooks' stored outputs."""

# Pictures differ in their last digits from one machine to another. Text, tables and source code must match.
PICTURES = ("text/html", "image/svg+xml", "image/png", "application/vnd.plotly.v1+json", "stderr")


def pytest_collectstart(collector):
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += PICTURES
