"""The owner's labels in .gitattributes mean what they mean to Linguist."""

import pytest

TRUE = ["{}", "{}=true", "{}=1", "{}=0", "{}=yes"]
FALSE = ["-{}", "{}=false"]


@pytest.mark.parametrize(
    ("label", "role", "by_convention"),
    [
        ("generated", "generated", "{}/a_pb2.py"),
        ("vendored", "vendored", "{}/vendor/a.py"),
        ("documentation", "docs", "{}/docs/a.py"),
    ],
)
def test_every_form_of_a_label(tree, label, role, by_convention):
    lines, expected = [], {}
    for folder, form in enumerate([*TRUE, *FALSE, "!{}"]):
        lines.append(f"{folder}/** {form.format(f'linguist-{label}')}")
        expected[f"{folder}/plain.py"] = role if form in TRUE else "source"
        expected[by_convention.format(folder)] = "source" if form in FALSE else role
    found = tree.analyse({**dict.fromkeys(expected, "x = 1\n"), ".gitattributes": "\n".join(lines)})
    assert {path: found.file(path).entry.role.name for path in expected} == expected


def test_what_is_not_documentation_takes_its_next_role(tree):
    expected = {"docs/test_a.py": "test", "docs/a.yaml": "config", "prompt.md": "source"}
    labels = {".gitattributes": "* -linguist-documentation\n"}
    found = tree.analyse({**dict.fromkeys(expected, "x\n"), **labels})
    assert {path: found.file(path).entry.role.name for path in expected} == expected


def test_a_language_label_without_a_language_changes_nothing(tree):
    forms = [*TRUE, *FALSE]
    lines = [f"{n}.py {form.format('linguist-language')}" for n, form in enumerate(forms)]
    files = {f"{n}.py": "x = 1\n" for n in range(len(forms))}
    found = tree.analyse({**files, ".gitattributes": "\n".join(lines)})
    assert {found.file(path).entry.language for path in files} == {"python"}
