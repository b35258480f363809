"""This folder is an nbgrader course: run nbgrader's commands from here."""

c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "geokit"
c.Execute.timeout = 180

# nbgrader gives no marks to a check that writes to stderr, even a warning. Drop that output, so that only errors count.
c.IgnorePattern.enabled = True
c.IgnorePattern.pattern = "(?s)."
