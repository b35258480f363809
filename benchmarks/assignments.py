"""Grade every sample submission with `nbgrader autograde`, and see that each loses just the marks that it should."""

import argparse
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from grading import NAMES, Submission, autograde, lost, new_course, submissions


def grade(course: Path, assignment: str) -> int:
    """Prints each submission's marks. Returns how many were not as expected."""
    samples = [Submission(assignment, "the model answer"), *submissions(assignment)]
    graded = autograde(course, assignment, {str(sample): sample.notebook() for sample in samples})
    surprises = 0
    print(assignment)
    for sample in samples:
        marks = graded[str(sample)]
        earned, possible = map(sum, zip(*marks.values()))
        line = f"  {earned:2.0f} of {possible:2.0f}  {sample.title}"
        if lost(marks) != sample.loses:
            surprises += 1
            line += f": UNEXPECTED, lost {lost(marks)} and not {sample.loses}"
        print(line, flush=True)
    return surprises


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    numbers = {name.split("_")[0]: name for name in NAMES}
    parser.add_argument("numbers", nargs="*", default=list(numbers), help="such as 1 4; by default, all")
    chosen = parser.parse_args().numbers
    if unknown := [number for number in chosen if number not in numbers]:
        parser.error(f"there is no assignment {unknown[0]}: choose from {' '.join(numbers)}")
    with tempfile.TemporaryDirectory() as folder:
        course = new_course(Path(folder))
        surprises = sum(grade(course, numbers[number]) for number in chosen)
    print(f"Not graded as expected: {surprises}")
    sys.exit(bool(surprises))


if __name__ == "__main__":
    main()
