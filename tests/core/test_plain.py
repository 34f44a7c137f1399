"""A summary has the words of its comment, and none of the markup."""

import pytest

from sphinx_repodoc.comments.plain import plain


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("Makes a :class:`~a.B` or :py:meth:`.B.c`.", "Makes a B or B.c."),
        ("See :ref:`the guide <guide>`, :pep:`8` and :func:`!f`.", "See the guide, PEP 8 and f."),
        ("Uses ``a * b``, `c` and `a site <https://a.org>`_.", "Uses a * b, c and a site."),
        ("Runs on |project| since [1]_.", "Runs on project since [1]."),
        ("A {class}`~a.B`.", "A B."),
        ("**Very** *much* _so_, **with `code`**.", "Very much so, with code."),
        ("A [text](url), a [`Pool`] and [`b`](crate::b).", "A text, a Pool and b."),
        (
            "Like {@link A#b label}, {@link #c(int, int)} or {@link A|x}.",
            "Like label, c(int, int) or x.",
        ),
        ("Gives {@code List<T>} or {@code {a}}.", "Gives List<T> or {a}."),
        ("<p>One <b>two</b> <code>a &lt; b</code>.</p>", "One two a < b."),
        ('See <a href="https://a.org">this</a> &amp; that.', "See this & that."),
        (
            '<summary>A <see cref="T:Pool{T}"/> of <paramref name="n"/>.</summary>',
            "A Pool<T> of n.",
        ),
        (r"\brief Frees \c x, \p y and \ref Pool.", "Frees x, y and Pool."),
    ],
)
def test_markup_is_stripped(marked, words):
    assert plain(marked) == words


@pytest.mark.parametrize(
    "text",
    [
        "Gives a * b * c, 2**3 and x_1 or y_2.",
        "Takes *args and **kwargs, as __init__ does.",
        "A Vec<T>, a <T> or a std::vector<b>; a < b > c.",
        "Emits a <p> element.",
        "Calls (*f)(void*) for *.py and lib/*.",
        "Reads a[i](x), [0, 1] and [optional] parts.",
        "Is |x| + |y| small?  Or a || b, a & b?",
        "Quotes `one' and `two', for me@a.org at https://a.org/x_y_z.",
        "Splits at \\n, in C:\\a b.",
        "Cut at `an open mark or {@link A",
    ],
)
def test_plain_text_is_left_alone(text):
    assert plain(text) == text
