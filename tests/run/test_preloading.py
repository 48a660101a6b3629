"""What a supervisor imports ahead for exercises changes nothing for any run."""

from support.folder import block, exercise


def test_a_program_finds_the_same_modules_before_and_after_an_exercise(folder, monkeypatch):
    monkeypatch.setattr("kodizi.run.runner.usable_cores", lambda: 1)
    listing = "import sys\nprint(sorted(sys.modules))  # {}"
    folder.page(block(listing.format(1)) + exercise("ara") + "\n" + block(listing.format(2)))
    before, _, after = folder.outputs()
    assert before == after
    assert "kodizi.runtime.execute" in before


def test_an_exercise_imports_the_courses_own_module_of_a_standard_name(folder):
    folder.write({"course_code/string.py": "YANIT = 7\n"})
    page = exercise("ad").replace("@number 1", "@number __import__('string').YANIT")
    [result] = folder.page(page).results()
    assert result["value"]["deal"]["values"]["@answer 0"] == "7"
