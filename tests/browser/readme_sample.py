"""A small repository with a rich README, and names too long for a phone."""

from drawings import svg
from sites import sphinx_project

ALERTS = "".join(
    f"> [!{kind}]\n> Mind it.\n\n" for kind in ("note", "tip", "important", "warning", "caution")
)
README = f"""\
<h1 align="center">Demo</h1>
<div align="center"><p><picture>
  <source media="(prefers-color-scheme: dark)" srcset="dark.svg">
  <img src="light.svg" width="900" height="900" alt="Logo">
</picture></p></div>

<img src="light.svg#gh-light-mode-only" height="30" alt="Mark">
<img src="dark.svg#gh-dark-mode-only" height="30" alt="Mark">

{ALERTS}
Some [dead](gone.md) and [live](net/) links, and $a_1$.

<ol type="a"><li>One</li></ol>

```mermaid
graph LR; A --> B
```
"""

FILES = {
    **sphinx_project(conf='html_context = {"default_mode": "auto"}\n'),
    "README.md": README,
    "light.svg": svg("<title>light</title>"),
    "dark.svg": svg("<title>dark</title>"),
    "net/a_module_whose_name_is_too_long_for_a_phone.py": "",
    "net/b.py": "",
    "net/c_module_whose_name_is_too_long_for_a_phone.py": "",
}
