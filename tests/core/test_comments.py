"""Comments of every dialect become the same parts. Each is shown here as Markdown."""

import random
import re
import textwrap

import pytest
from comment_text import comment_text

from sphinx_repodoc.comments.dialects import dialect_of
from sphinx_repodoc.comments.parser import MAX_DEPTH, parse
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.output.html.examples import example_html
from sphinx_repodoc.pages.blocks import Code, Href, Ref
from sphinx_repodoc.pages.comments import comment_of
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.syntax.prose import MAX_DOC, shorten

from support import Tree

SUFFIXES = ("py", "rs", "go", "swift", "ex", "jl", "cpp", "java", "ts", "cs", "php", "rb", "sh")


def phrase(words):
    def spelled(word):
        if isinstance(word, Ref):
            return f"<{word.text} → {word.path}{word.anchor.replace('sym-', '::')}>"
        if isinstance(word, Href):
            return f"<{word.text} → {word.url}>"
        return f"`{word.text}`" if isinstance(word, Code) else word

    return "".join(map(spelled, words))


def as_text(comment):
    rows = (row.rstrip() for row in comment_text(comment, phrase).split("\n"))
    return "\n".join(row for row in rows if row.strip())


def block(text):
    return textwrap.dedent(text).strip("\n")


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    tree = Tree(tmp_path_factory.mktemp("comments"))
    context = Context(tree.write({f"a.{suffix}": "\n" for suffix in SUFFIXES}).load())
    return lambda suffix, text, after="": as_text(
        comment_of(context, Target(f"a.{suffix}"), block(text), after)
    )


def test_restructured_text(shown):
    text = """
        Opens a ``Pool`` as `the guide <https://a.org/g>`_ and :pep:`8` say, in
        two lines::

            pool = Pool(1)

        :param size: How many connections it holds, which the server may lower
            later.
        :type size: int
        :param str name: Its name.
        :raises ValueError: If it is empty.
        :returns: The pool.

        .. versionchanged:: 2.0
            It waits.

        .. code-block:: toml
            :caption: Settings

            size = 1
    """
    assert shown("py", text) == block("""
        Opens a `Pool` as <the guide → https://a.org/g> and <PEP 8 → https://peps.python.org/pep-0008/> say, in two lines:
        ```python
        pool = Pool(1)
        ```
        **Parameters**
        - `size` (int): How many connections it holds, which the server may lower later.
        - `name` (str): Its name.
        **Raises**
        - `ValueError`: If it is empty.
        **Returns**
        The pool.
        **Changed in version 2.0**
        It waits.
        ```toml
        size = 1
        ```
    """)


def test_google_style(shown):
    text = """
        Adds.

        Args:
            a (tuple(int, int), optional): The first of them, which may be left out
                altogether.
            **options: The rest.

        Shape:
            - Input: :math:`(N, *)`

        Examples::

            >>> add(1)
            1
    """
    assert shown("py", text) == block("""
        Adds.
        **Args**
        - `a` (tuple(int, int), optional): The first of them, which may be left out altogether.
        - `**options`: The rest.
        **Shape**
        - Input: `(N, *)`
        **Examples**
        ```pycon
        >>> add(1)
        1
        ```
    """)


def test_numpy_style(shown):
    text = """
        Parameters
        ----------
        x, y : array_like
            The points.

            1. First.
            2. Second.
        flag

        Returns
        -------
        float
            How far.

        See Also
        --------
        near, far : Others.

        References
        ----------
        .. [1] A book.
    """
    assert shown("py", text) == block("""
        **Parameters**
        - `x, y` (array_like): The points.
          1. First.
          2. Second.
        - `flag`
        **Returns**
        - `float`: How far.
        **See Also**
        - `near`, `far`: Others.
        **References**
        [1] A book.
    """)


def test_markdown(shown):
    rust = """
        See [the book][book] or [notes].

        # Examples

        ```no_run
        # fn main() {
        run();
        # }
        ```

        * one
          * two

        [book]: https://a.org/book
    """
    assert shown("rs", rust) == block("""
        See <the book → https://a.org/book> or [notes].
        **Examples**
        ```rust
        run();
        ```
        - one
          - two
    """)
    assert shown("go", "Use:\n\n\tp := New()") == "Use:\n```go\np := New()\n```"
    assert shown("ex", "## Use\n\n    iex> f()\n    1") == "**Use**\n```elixir\niex> f()\n1\n```"
    assert shown("jl", "!!! note\n    It is slow.") == "**Note**\nIt is slow."
    swift = "- Parameters:\n  - x: Across.\n- Returns: A point."
    assert shown("swift", swift) == "**Parameters**\n- `x`: Across.\n**Returns**\nA point."


def test_doxygen(shown):
    text = r"""
        Frees \p block, unless it is \c nullptr.
        @param[in] block What to free.
        \tparam T Its type.
        \return Nothing.

        \code{.c}
        release(block);
        \endcode
    """
    assert shown("cpp", text) == block("""
        Frees `block`, unless it is `nullptr`.
        **Parameters**
        - `block` (in): What to free.
        **Type parameters**
        - `T`: Its type.
        **Returns**
        Nothing.
        ```c
        release(block);
        ```
    """)


def test_javadoc(shown):
    text = """
        Holds {@code List<T>} &amp; more.
        <p>Either
        <ol>
          <li>one, or
          <li><b>two</b>.</li>
        </ol>
        <pre>{@code
          Box<T> box = new Box<>();
        }</pre>
        @param <T> the type
        @throws IOException if it fails
        @since 1.2
    """
    assert shown("java", text) == block("""
        Holds `List<T>` & more.
        Either
        1. one, or
        2. two.
        ```java
        Box<T> box = new Box<>();
        ```
        **Parameters**
        - `<T>`: the type
        **Throws**
        - `IOException`: if it fails
        **Since**
        1.2
    """)


def test_jsdoc_and_its_relatives(shown):
    text = """
        @param {{a: number}} [options={}] - The options.
        @returns {string} A name.
        @example
        name({ a: 1 })
    """
    assert shown("ts", text) == block("""
        **Parameters**
        - `[options={}]` ({a: number}): The options.
        **Returns**
        `string` A name.
        **Example**
        ```typescript
        name({ a: 1 })
        ```
    """)
    assert (
        shown("php", "@param int|null $n How many") == "**Parameters**\n- `$n` (int|null): How many"
    )
    assert shown("rb", "@param n [Integer] how many") == "**Parameters**\n- `n` (Integer): how many"


def test_xml_comments(shown):
    text = """
        <summary>
          Gives <paramref name="n"/> or <see langword="null"/>.
        </summary>
        <param name="n">How many.</param>
        <returns>A <c>List&lt;int&gt;</c>.</returns>
        <remarks><list type="bullet"><item><description>Slow.</description></item></list></remarks>
        <example>
        <code>
        var all = Take(1);
        </code>
        </example>
    """
    assert shown("cs", text) == block("""
        Gives `n` or `null`.
        **Parameters**
        - `n`: How many.
        **Returns**
        A `List<int>`.
        - Slow.
        **Example**
        ```csharp
        var all = Take(1);
        ```
    """)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_plain_text_and_drawings_survive(shown, suffix):
    text = "Gives a * b * c for x_1 and y_2, *args, Vec<T>, a[i](x), |v| and <T>."
    assert shown(suffix, text) == text
    for drawing in (
        "+---+    +---+\n| a | -> | b |\n+---+    +---+",
        "    a\n   / \\\n  b   c\n /\nd",
        "name     size\nfirst    1\nsecond   22",
    ):
        assert shown(suffix, f"Like so.\n\n{drawing}") == f"Like so.\n```text\n{drawing}\n```"
    assert shown(suffix, "low: the least\nhigh: the most") == "low: the least\\\nhigh: the most"


def test_code_that_was_commented_out_is_code(shown):
    text = "const make =\n  (size: number) => {\n\n    return size;\n  };"
    assert shown("ts", text) == f"```typescript\n{text}\n```".replace("\n\n", "\n")


def test_no_directive_is_run_and_no_address_can_run(shown):
    for directive in (".. include:: a.sh", ".. raw:: html\n\n   <script>"):
        assert shown("py", directive) == f"```text\n{directive}\n```".replace("\n\n", "\n")
    assert shown("py", "`a <javascript:run>`_") == "a"
    assert shown("rs", "[a](javascript:run())") == "a"
    assert shown("java", '<a href="javascript:run()">a</a>') == "a"


@pytest.mark.parametrize(
    ("suffix", "piece"),
    [
        ("py", "See :class:`the big pool <a.Pool>` or ``a b c``. "),
        ("java", "See {@link Pool the pool} or <code>a b c</code>.\n"),
        ("rs", "See [the\nguide](https://a.org/x) or **a b c**. "),
    ],
)
def test_a_cut_comment_ends_before_any_open_mark(shown, suffix, piece):
    for padding in range(len(piece)):
        text = shown(suffix, shorten("x" * padding + "x " + piece * 60, MAX_DOC))
        assert text.endswith("\n…")
        assert not re.search(r"[{\[*]|:class|<code", text)
        assert text.count("`") % 2 == 0


def test_an_overview_does_not_repeat_its_summary(shown):
    assert shown("py", "Has a :class:`~a.B`. It is ``big``.", "Has a B.") == "It is `big`."
    assert shown("rs", "# Pools\n\nThey lend.", "Pools") == "They lend."
    assert shown("py", "Has a pool.", "Has a") == "pool."
    assert shown("py", "Has a pool.", "Something else.") == "Has a pool."


def test_examples_are_coloured_and_escaped():
    assert example_html(">>> if a < 1: f('b')  # c\n<d>", "pycon") == (
        '<span class="gp">&gt;&gt;&gt; </span><span class="k">if</span> a &lt; <span class="m">1</span>'
        ': f(<span class="s">\'b\'</span>)  <span class="c1"># c</span>\n<span class="go">&lt;d&gt;</span>'
    )
    assert example_html("fn f<'a, 'b>()", "rust") == "<span class=\"k\">fn</span> f&lt;'a, 'b&gt;()"
    assert example_html("if <a>", "") == "if &lt;a&gt;"


def test_any_jumble_of_marks_is_read_and_nests_within_bounds(shown):
    words = "` `` ``` * ** _ [ ] ( ) { } < > </ :: : .. - 1. # | \\ @ >>> --- a B é {@link @param"
    words += " \\code <pre> <ul> <li> </ul> <h2> :param :type Args: Example: note::"
    marks = words.split()
    marks += [" ", " ", "\n", "\n", "\n\n", "\n    ", "\t"] * 3
    chance = random.Random(1)
    for suffix in SUFFIXES:
        for _ in range(200):
            shown(suffix, "".join(chance.choices(marks, k=40)))

    def depth(parts):
        return max((1 + depth(part.parts) for part in parts), default=0)

    stairs = "\n".join(f"{'  ' * n}- a" for n in range(50))
    assert depth(parse(stairs, dialect_of("rust")).parts) == MAX_DEPTH + 2
