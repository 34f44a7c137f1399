"""Write a README into a page, with its relative addresses made to work there."""

import html
import re

from sphinx_repodoc.addresses import STATIC_FOLDER
from sphinx_repodoc.output.html.text import Address
from sphinx_repodoc.pages.blocks import Readme
from sphinx_repodoc.pages.readme import is_remote

IMAGE_FOLDER = f"{STATIC_FOLDER}/images"

# The sanitiser wrote this markup, so attributes are always in double quotes.
_TAG = re.compile(r'<(a|img|source)((?: [\w-]+="[^"]*")*)>')
_ATTRIBUTE = re.compile(r' ([\w-]+)="([^"]*)"')


def readme_html(readme: Readme, address: Address, site_root: str) -> str:
    def relocate(match: re.Match[str]) -> str:
        tag = match[1]
        attributes: dict[str, str] = dict(_ATTRIBUTE.findall(match[2]))
        key = {"a": "href", "img": "src", "source": "srcset"}[tag]
        written = html.unescape(attributes.get(key, ""))
        if tag == "img":
            attributes.setdefault("alt", "")
        if tag == "a" and written in readme.links:
            attributes[key] = address(readme.links[written].path, readme.links[written].anchor)
        elif tag != "a" and written in readme.images:
            attributes[key] = f"{site_root}{IMAGE_FOLDER}/{readme.images[written].name}"
        elif not is_remote(written):
            if tag != "a":
                return attributes.get("alt", "").replace("<", "&lt;")
            attributes.pop(key, None)
        return f"""<{tag}{"".join(f' {name}="{value}"' for name, value in attributes.items())}>"""

    markup = _TAG.sub(relocate, readme.html)
    markup = re.sub(r"<pre\b", '<div class="highlight notranslate"><pre tabindex="0"', markup)
    return f'<div class="rd-readme">{markup.replace("</pre>", "</pre></div>")}</div>\n'
