"""Problems to solve: the built-in set, generated ones and Geometry3K."""
