"""What becomes of each piece of a README's markup, before any page has it."""

import pytest
from bs4 import BeautifulSoup

from sphinx_repodoc.extraction.readme import render_readme
from sphinx_repodoc.syntax.slugs import Slugs


def markdown(text):
    return BeautifulSoup(render_readme(text, "markdown"), "html.parser")


@pytest.fixture
def rest(tree):
    """Only a worker may render it, as that changes docutils' directives."""

    def rendered(text):
        record = tree.analyse({"README.rst": text}).file("README.rst").record
        return BeautifulSoup(record.rendered, "html.parser")

    return rendered


def words(tag):
    return " ".join(tag.get_text().split())


def formulas(page):
    return [(math["alttext"], math.get("display")) for math in page("math")]


@pytest.mark.parametrize(
    ("text", "tex", "display"),
    [
        (r"So $a_1 * b_1 * \{c\}$, then.", r"a_1 * b_1 * \{c\}", None),
        ("So $`a < b`$.", "a < b", None),
        ("设$x$为", "x", None),
        ("So $$x^2$$ it is.", "x^2", "block"),
        ("$$\na\n- b\n$$", "a\n- b", "block"),
        ("```math\n\\frac{a}{b}\n```", r"\frac{a}{b}", "block"),
        (r"$$a &= b \\ &= c$$", r"a &= b \\ &= c", "block"),
        (r"$$a \tag{1}$$", r"a \tag{1}", "block"),
    ],
)
def test_math(text, tex, display):
    page = markdown(text)
    assert formulas(page) == [(tex, display)]
    assert page.select("math mi")
    assert "$" not in page.get_text()


@pytest.mark.parametrize(
    "text",
    ["From $5 to $6.", "Use $HOME/$USER.", "Set $A or `$B`.", r"Not \$x$.", "`$x$`", "$ a $"],
)
def test_other_dollars_are_no_math(text):
    page = markdown(text)
    assert (formulas(page), words(page)) == ([], text.replace("`", "").replace("\\", ""))


def test_tex_that_cannot_be_read_stays_as_written():
    page = markdown("So $\\unheard{a_1}*b*$.\n\n$$\n\\frac{\n$$")
    assert [words(code) for code in page("code")] == [r"\unheard{a_1}*b*", r"\frac{"]


def test_rows_are_kept_and_not_numbered():
    page = markdown("$$a \\\\ b$$\n\n$$\\begin{align} c &= d \\label{source} \\end{align}$$")
    assert list(map(words, page("mtr"))) == ["a", "b", "c=d"]
    assert not page.select("[id]")


def test_math_carries_no_markup():
    page = markdown(
        '$\\text{<img src=x onerror=alert(1)>}$ $\\href{javascript:alert(2)}{a}$ $\\text{" id="a}$'
        ' <math href="javascript:alert(3)"><mi>b</mi></math>'
    )
    assert not page.select("img, [href], [id], math:not([alttext])")


def test_bare_links():
    page = markdown(
        "See www.example.org/a_(b), (www.example.org/c) https://example.org/x and a@example.org.\n"
        "Not setup.py, //example.org, awww.example.org, `www.example.org` or [www.example.org/d](e)."
    )
    assert [a["href"] for a in page("a")] == [
        *("http://www.example.org/a_(b)", "http://www.example.org/c", "https://example.org/x"),
        *("mailto:a@example.org", "e"),
    ]
    assert words(page).startswith("See www.example.org/a_(b), (www.example.org/c) https")


def test_emoji():
    page = markdown("# :tada: News\n\n:+1::warning: `:tada:` :no_such_thing: 1:100:2 std::x::y")
    assert words(page) == "🎉 News 👍⚠️ :tada: :no_such_thing: 1:100:2 std::x::y"
    assert page.h3["id"] == "readme-tada-news"


@pytest.mark.parametrize(
    "mark", ["[!WARNING]\n>", "[!warning]\n>", "[!Warning]  \n>", "[!WARNING]\n>\n>"]
)
def test_alerts(mark):
    page = markdown(f"> {mark} Mind *this*.")
    assert list(map(words, page.select(".rd-alert.rd-warning > p"))) == ["Warning", "Mind this."]
    assert not page.select("blockquote, br")


def test_other_quotations_stay():
    page = markdown("> [!OTHER]\n> One.\n\nText.\n\n> See [!NOTE].")
    assert list(map(words, page("blockquote"))) == ["[!OTHER] One.", "See [!NOTE]."]


def test_tasks():
    assert list(map(words, markdown("- [ ] a\n- [x] b\n\n- [y] c")("li"))) == [
        "☐ a",
        "☑ b",
        "[y] c",
    ]


@pytest.mark.parametrize(
    ("info", "code", "language"),
    [
        ("rust,no_run", "fn main() {}", "rust"),
        ("js{1,3}", "let a", "js"),
        ('Python title="a.py"', "import a", "python"),
        ("{.python}", "import a", "python"),
        ("c++", "class A;", "c++"),
        ("yml", "a: 1", "yml"),
    ],
)
def test_a_fence_is_coloured_by_its_first_word(info, code, language):
    block = markdown(f"```{info}\n\n{code}\n```").pre
    assert (block["data-language"], block.get_text()) == (language, f"\n{code}\n")
    assert block.select(".k, .kd, .kn, .nt")


def test_an_example_is_not_marked_as_wrong():
    assert not markdown('```json\n{"a": ...}\n```').select(".err")


def test_videos_become_links():
    page = markdown(
        '<video src="https://example.org/assets/1f2e" controls></video>\n\n'
        '<video><source src="art/a%20b.mp4">No video.</video>\n\n![Tour](tour.webm)\n\n'
        '<video src="javascript:alert(1)">Gone.</video>'
    )
    assert [(words(a), a["href"]) for a in page("a")] == [
        ("Video", "https://example.org/assets/1f2e"),
        ("Video: a b.mp4", "art/a%20b.mp4"),
        ("Video: Tour", "tour.webm"),
    ]
    assert not page.select("video, source, img")


def test_slugs():
    headings = [
        "Set up!",
        "Set up",
        "Set up 1",
        "Set up",
        "हिन्दी",
        "E\u0301te\u0301",
        "x² a_b",
        "🎉 New",
    ]
    assert list(map(Slugs().add, headings)) == [
        *(
            "set-up",
            "set-up-1",
            "set-up-1-1",
            "set-up-2",
            "हिन्दी",
            "e\u0301te\u0301",
            "x-a_b",
            "-new",
        )
    ]


def test_a_heading_has_its_own_id_and_its_slug_but_none_twice():
    page = markdown('<h2 id="Own">Title</h2>\n\n<a id="usage"></a>\n\n## Usage\n\n## Usage')
    assert [tag["id"].removeprefix("readme-") for tag in page.select("[id]")] == [
        *("own", "title", "usage", "usage-1")
    ]


def test_an_author_cannot_use_the_classes_of_a_page():
    page = markdown('<div class="rd-bar">a</div><span class="k">b</span><pre data-language="c">')
    assert not page.select("[class], [data-language]")


def test_deep_markup_keeps_its_words():
    assert words(markdown("<div>" * 2000 + "deep")) == "deep"


def test_raw_html_in_rest_is_kept_and_cleaned(rest):
    page = rest("""
        .. role:: html(raw)
           :format: html

        Sponsors
        ========

        .. raw:: html

           <div align="center" onclick="alert(1)"><img src="a.png" width="200px"><script>b</script>

        One :html:`<kbd>key</kbd>`.

        .. raw:: html

           </div>

        .. raw:: latex

           \\newpage
    """)
    assert page.div.attrs == {"align": "center"}
    assert page.div.img.attrs == {"src": "a.png", "width": "200"}
    assert (words(page), words(page.div.kbd)) == ("Sponsors One key.", "key")


def test_images_in_rest(rest):
    page = rest("""
        .. image:: a.png
           :width: 200px
           :align: center
           :target: https://example.org

        .. image:: b.png
           :width: 50%
           :align: right

        .. figure:: c.png
           :height: 10em
           :scale: 50
           :align: center

           A caption.
    """)
    assert [image.attrs for image in page("img")] == [
        {"src": "a.png", "alt": "a.png", "width": "200"},
        {"src": "b.png", "alt": "b.png", "width": "50%", "align": "right"},
        {"src": "c.png", "alt": "c.png", "height": "80"},
    ]
    assert [image["src"] for image in page.select("[align=center] img")] == ["a.png", "c.png"]


def test_admonitions_lists_math_and_footnotes_in_rest(rest):
    page = rest("""
        .. danger:: Hot.

        .. admonition:: By the way

           Cold [#]_, as :math:`a_1` is.

        c. three
        d. four

        .. math:: x^2

        I. one

        .. [#] Very.
    """)
    assert [(alert["class"][1], words(alert.strong)) for alert in page.select(".rd-alert")] == [
        ("rd-caution", "!DANGER!"),
        ("rd-note", "By the way"),
    ]
    assert [listed.attrs for listed in page("ol")] == [{"start": "3", "type": "a"}, {"type": "I"}]
    assert formulas(page) == [("a_1", None), ("x^2", "block")]
    assert "Very." in words(page.find(id="readme-" + page.a["href"][1:]))
