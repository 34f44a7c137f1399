"""A published SVG names nothing outside itself, and loses nothing that draws."""

from xml.etree import ElementTree

import pytest
import tinycss2

from sphinx_repodoc.pages.svg import inert_svg

from drawings import FETCHING, FETCHING_ELSEWHERE, ORDINARY, TARGET, labelled, styled, svg


def content(text):
    return [(e.tag, e.attrib, e.text) for e in ElementTree.fromstring(text).iter()]


def cleaned_css(css):
    return ElementTree.fromstring(inert_svg(styled(css)))[0].text


@pytest.mark.parametrize("name", [*FETCHING, *FETCHING_ELSEWHERE])
def test_no_address_is_left(name):
    cleaned = inert_svg((FETCHING | FETCHING_ELSEWHERE)[name])
    # A variable that holds a string is harmless, once no function can take it for an address.
    assert TARGET not in cleaned.decode().replace(f'--x: "{TARGET}"', "")
    assert b"image-set" not in cleaned
    assert content(cleaned)[-1][2] == "Text"


def test_ordinary_styling_is_untouched():
    assert content(inert_svg(ORDINARY)) == content(ORDINARY)


def test_labels_in_html_keep_their_words_and_style():
    label = '<div style="color: red"><span class="nodeLabel">One<br/>two <input/>three</span></div>'
    root = ElementTree.fromstring(inert_svg(labelled(label)))
    assert [element.tag.partition("}")[2] for element in root[0].iter()] == [
        *("foreignObject", "div", "div", "span", "br")
    ]
    assert "".join(root[0].itertext()) == "Onetwo three"
    assert root[0][0][0].attrib == {"style": "color: red"}


def test_illustrators_entities_are_spelled_out():
    prolog = """<?xml version="1.0"?><!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "outside" [
        <!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">
        <!ENTITY st0 'fill:red;'>]>"""
    cleaned = inert_svg(svg('<i:pgf>data</i:pgf><g style="&st0;"/>', 'xmlns:i="&ns_ai;"', prolog))
    assert ElementTree.fromstring(cleaned)[0].attrib == {"style": "fill:red;"}
    assert b"data" not in cleaned


def test_an_element_is_never_taken_for_an_image_or_a_font():
    css = "a:hover { fill: url(#kept); background: url(#gone) } @font-face { src: url('#gone') }"
    cleaned = inert_svg(svg(f'<style>{css}</style><image href="#gone" cursor="url(#gone)"/>'))
    assert b"#kept" in cleaned
    assert b"#gone" not in cleaned


def test_the_rest_of_a_style_sheet_still_applies():
    css = "@import url(a); a { fill: url(b) red; stroke: url(#c) }"
    assert cleaned_css(css).replace("/**/", "") == " a { fill: url(data:,) red; stroke: url(#c) }"


def test_what_is_removed_joins_no_neighbours():
    for css in ('/@x;*= "*/ @import url(a);"', '@@x;import "a";'):
        tokens = tinycss2.parse_component_value_list(cleaned_css(css))
        assert "at-keyword" not in [token.type for token in tokens]


def test_a_string_cannot_become_code():
    # To a browser `aurl(` is a function, in which a comment would swallow the opening quote.
    assert "#a/*" not in cleaned_css('a { b: u+aurl(#a/*) "*/); background: url(a); " }')


@pytest.mark.parametrize(
    "text",
    [
        "<svg",
        "<html/>",
        svg("&b;", prolog='<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>'),
        svg("&a;", prolog='<!DOCTYPE svg [<!ENTITY a SYSTEM "outside">]>'),
        svg("&a;" * 4000, prolog=f'<!DOCTYPE svg [<!ENTITY a "{"x" * 4000}">]>'),
        svg("<g>" * 5000 + "</g>" * 5000),
        styled("(" * 5000),
        styled("9" * 5000),
    ],
    ids=[
        *("broken", "not a drawing", "nested entity", "external entity", "swelling entity"),
        *("deep elements", "deep styles", "long number"),
    ],
)
def test_what_cannot_be_read_is_not_published(text):
    assert inert_svg(text) is None
