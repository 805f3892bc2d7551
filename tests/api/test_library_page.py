import doctest
import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "library.md"


def test_the_examples_run_on_the_files_that_the_page_lists(project, monkeypatch):
    text = PAGE.read_text("utf-8")
    table = text.partition("| file | content |")[2].partition("\n\n")[0]
    for name, _, content in re.findall(r"(?m)^\| `(.+?)` \| (`+)(.+)\2 \|$", table):
        project.write(name, f"{content}\n")
    monkeypatch.chdir(project.root)
    examples = doctest.DocTestParser().get_doctest(re.sub(r"(?m)^```.*", "", text), {}, PAGE.name, None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert (result.failed, result.attempted) == (0, text.count(">>> "))
