"""This folder is an nbgrader course: run nbgrader's commands from here."""

c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "geokit"
c.Execute.timeout = 180
