"""Problems to solve: the built-in set, generated ones, Geometry3K and FormalGeo7K."""
