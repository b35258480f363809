"""Train the detector and the ranker: `geokit train diagram`."""
