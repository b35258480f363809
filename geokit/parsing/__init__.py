"""Turn what people write and draw into literals: `english` reads text, `image` reads diagrams."""
