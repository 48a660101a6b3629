import re

import pytest

from support.folder import Folder

LOOP = '```python exec="on" steps="on"{}\nfrom kodizi.kit.steps import step\n{}\n```\n'
MISTAKES = {
    "name": ("/// stpes\n1. a\n///", 1, "Did you mean 'steps'"),
    "title": ("/// steps Başlık\n1. a\n///", 1, "a title follows a bar"),
    "option": ("/// steps\n    mod: replace\n\n1. a\n///", 2, "the one option"),
    "margin": ("/// steps\nmode: replace\n\n1. a\n///", 2, "indented by four"),
    "mode": ("/// steps\n    mode: acumulate\n\n1. a\n///", 2, "Did you mean 'accumulate'"),
    "unclosed": ("/// steps\n1. a\n\n/// steps\n1. b\n///", 1, "never ends"),
    "no_list": ("/// steps\n1. a\n///\n\n/// steps\n- b\n///", 5, "numbered list"),
    "cut": ("/// steps\n1. a\n\ntext\n\n2. b\n///", 1, "cuts these steps in two"),
    "joined": ("/// steps\n1. a\n\n    more\n2. b\n///", 5, "empty line before it"),
    "no_step": (LOOP.format("", "print(1)"), 1, "made no step"),
    "empty": (LOOP.format("", "step('a'); step()"), 1, "step 2 is empty"),
    "fence_mode": (LOOP.format(' mode="add"', "step('a')"), 1, "unknown mode"),
    "open_fence": (LOOP.format("", "step('~~~'); step('~~~')"), 1, "code fence open"),
}


def steps(html):
    found = re.findall(r'<li data-part="step">(.*?)</li>', html, re.DOTALL)
    return [" ".join(re.sub("<.*?>", "", step).split()) for step in found]


def test_markdown_and_python_steps_share_a_session(tmp_path):
    loop = LOOP.format(' session="s" title="<T>"', "for n in (1, 2): step(f'**{n}**', n / 4)")
    written = (
        "/// steps | Başlık\n    mode: accumulate\n\nGiriş\n\n1. `#!value n`\n2. b\n\n"
        '    ```python exec="on" session="s"\n    print(n + 1)\n    ```\n\n3. c\n///\n'
    )
    html = Folder(tmp_path).page(f"{loop}\n{written}").html()
    assert steps(html) == ["1 0,25", "2 0,5", "2", "b 3", "c"]
    assert re.findall(r'data-mode="(\w+)"', html) == ["replace", "accumulate"]
    assert re.findall(r'data-part="title">(.*?)<', html) == ["&lt;T&gt;", "Başlık"]
    assert re.search(r'data-part="lead">\s*<p>Giriş', html)
    assert "<strong>1</strong>" in html


@pytest.fixture(scope="module")
def failed_build(tmp_path_factory):
    pages = {f"docs/{name}.md": f"# S\n\n{text}\n" for name, (text, _, _) in MISTAKES.items()}
    pages["docs/shown.md"] = "```markdown\n/// stpes\n```\n"
    built = Folder(tmp_path_factory.mktemp("steps")).write(pages).command("mkdocs", "build")
    assert built.returncode != 0
    return built.stdout


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_fails_the_build_with_its_line(failed_build, name):
    _, line, message = MISTAKES[name]
    assert re.search(rf"docs/{name}\.md:{line + 2}: .*{message}", failed_build), failed_build


def test_syntax_shown_in_a_fence_is_left_alone(failed_build):
    assert "docs/shown.md" not in failed_build


def test_a_printed_link_to_a_page_leads_to_it(tmp_path):
    loop = LOOP.format("", "step('[a](../kaynak.md#yazar), [b](../../kaynak/)')")
    folder = Folder(tmp_path).write({"docs/b/ders.md": loop, "docs/kaynak.md": "# Yazar"})
    links = re.findall(r'<a href="(.*?)">[ab]<', folder.html("b/ders/index.html"))
    assert links == ["../../kaynak/#yazar", "../../kaynak/"]
