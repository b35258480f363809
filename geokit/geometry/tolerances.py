"""How far a drawing may miss what it depicts. These decide arrangement, and never a measure."""

# As a share of a length.
ON_A_LINE = 0.015  # from a point to a segment that it lies on, of the figure's size
CROOKED = 0.15  # the same for points that are said to be in line, of that line's length
ON_A_CIRCLE = 0.025  # from a point to a circle that it lies on, of the radius
UNEVEN = 0.25  # between the sides of a polygon that looks regular, of the shortest

# In degrees.
STRAIGHT = 3.5  # two joined segments that bend by less are one line
STRAIGHT_THROUGH = 6.5  # the same at a point on a segment that is drawn from end to end
PARALLEL = 6  # only ever tells which lines, or which shape, a name means
CONVERGING = 10  # lines at more than this are plainly not parallel
TANGENT = 7  # a line that meets a circle at less than this touches it without crossing
STATED_TANGENT = 15  # the same when the text says that there is a tangent, and only which line it is is in doubt
INWARD = 1  # a segment from a point of a circle is a chord only if it turns in from the tangent by this
ALONG_A_RAY = 2  # a new segment within this of a drawn one would run along it
PAST_A_POINT = 6  # a new segment would run through a point if going by way of it bends no more than this
MISFIT = 12  # at each vertex, between two shapes that are said to correspond in the order listed

FLAT = 1e-4  # the sine of what a fit leaves of an angle that the givens make straight
NEARLY_FLAT = 0.03  # the same for a fit to givens that are rounded, or that conflict
EXACT = 1e-9  # what floating point leaves of a distance that is zero in a constructed figure
