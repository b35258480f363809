"""Limits on input, far above real use. Past one, geokit refuses at once and names it."""

FILE_BYTES = 64 * 2**20  # a .json file, which is read whole; a .jsonl file streams and may be any size
FILE_VALUES = 5_000_000  # strings, numbers, arrays and objects in a file that is read whole
PROBLEMS = 500_000  # held in memory at once
SOLUTION_BYTES = 16 * 2**20  # a stored solution, with all its cases and alternatives
CASES = 1_000  # cases, parts and alternatives of a stored solution, nested ones included
PROBLEM_CHARACTERS = 2**20  # one line of a .jsonl file, one row of a sheet, or a whole .txt or .md file
LIST_LINES = 20_000  # of a .txt or .md file
TITLE_ROWS = 50  # above a sheet's header
COLUMNS = 16_384  # as in Excel
POINTS = 200
LINES = 2_000
LITERALS = 1_000
CHOICES = 100
PARTS = 26  # of one question
TEXT_LENGTH = 5_000
LITERAL_LENGTH = 1_000
NAME_LENGTH = 40
COORDINATE = 1e9
NESTING = 32
EXPONENT = 24
DIGITS = 24
MODEL_POINTS = 60  # in a figure that has to be fitted, which costs the cube of their number
