"""What marking learns from a homework's key."""

from contextlib import closing

from kodizi.check.checker import Checker
from kodizi.marking.key import read_questions

PAGE = """
---
homework: true
---

/// exercise | Bir
    id: bir

Bir döndürün.

@starter
```python
def bir(): ...
```
@answer
```python
import bisect, heapq as h; from xml import dom
def bir():
    '''
    import this
    '''
    return 1
```
@tests
```python
assert bir() == 1
```
@solution: Bir.
///
"""


def test_every_import_of_a_key_is_found_and_no_text_is_taken_for_one(folder):
    with closing(Checker(folder.page(PAGE).root / "mkdocs.yml", parity=False)) as checker:
        [*_, case] = checker.cases(folder.root / "docs/index.md")
        [question] = read_questions(case.build, "docs/index.md")
    assert question.imports == {"bisect", "heapq", "xml.dom"}
