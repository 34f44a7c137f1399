"""SVGs that try to reach outside themselves, and ones that only draw."""

TARGET = "outside"
"""A relative address, so that a request could reach only the test's own server."""

PIXEL = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"


def svg(body, attributes="", prolog=""):
    return (
        f'{prolog}<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        f' width="90" height="90" {attributes}>{body}<rect width="9" height="9"/>'
        '<text y="40">Text</text></svg>'
    )


def styled(css):
    return svg(f"<style><![CDATA[{css}]]></style>")


def labelled(html):
    return svg(
        '<foreignObject width="80" height="30">'
        f'<div xmlns="http://www.w3.org/1999/xhtml">{html}</div></foreignObject>'
    )


# Chromium makes a request for each of these.
FETCHING = {
    "import": styled('@import "outside";'),
    "import by url": styled("@IMPORT url(outside) screen;"),
    "escaped import": styled('@\\69mp\\ort"outside"'),
    "import after a comment": styled('/* " */@import/**/"outside";'),
    "import split by a child": svg('<style>@imp<g/>ort "outside";</style>'),
    "import split by a comment": svg('<style>@imp<!-- -->ort "outside";</style>'),
    "import by reference": svg('<style>&#64;import "outside";</style>'),
    "url": styled("svg { background: url(outside) }"),
    "quoted url": styled("svg { background: URL( 'outside' ) }"),
    "escaped url": styled("svg { background: \\75r\\6c(outside) }"),
    "unclosed url": styled("svg { background: url(outside"),
    "url after a bad one": styled("svg { fill: url(a b\\\\); background: url(outside) }"),
    "url after a bad string": styled('svg { fill: "a\n; background: url(outside) }'),
    "nested url": styled("@media all { svg { & { background: var(--x, url(outside)) } } }"),
    "image set": styled('svg { background: image-set("outside" 1x) }'),
    "prefixed image set": styled('svg { background: -webkit-image-set("outside" 1x) }'),
    "variable in a set": styled('svg { --x: "outside"; background: image-set(var(--x) 1x) }'),
    "font": styled("@font-face { font-family: f; src: url(outside) } text { font-family: f }"),
    "style attribute": svg("", 'style="background: u\\72l(outside)"'),
    "fill": svg('<g fill="url(outside#a)"><circle r="5"/></g>'),
    "mask": svg('<g mask="url(outside)"><circle r="5"/></g>'),
    "cursor": svg("", 'cursor="url(outside), auto"'),
    "image": svg('<image href="outside" width="9" height="9"/>'),
    "use": svg('<use xlink:href="outside#a"/>'),
    "filter": svg('<filter id="f"><feImage href="outside"/></filter><circle r="5" filter="url(#f)"/>'),
    "animation": svg('<image width="9" height="9"><set attributeName="href" to="outside"/></image>'),
    "foreign object": svg('<foreignObject><img xmlns="http://www.w3.org/1999/xhtml" src="outside"/></foreignObject>'),
    "label's style": labelled('<p style="background: url(outside)">a</p>'),
    "label's style sheet": labelled('<style>@import "outside";</style>'),
    "label's table": labelled('<table background="outside"><tr><td>a</td></tr></table>'),
    "label's frame": labelled('<iframe src="outside"/>'),
    "label's script": labelled("<script>fetch('outside')</script>"),
    "entity": svg('<image href="&a;" width="9" height="9"/>', prolog='<!DOCTYPE svg [<!ENTITY a "outside">]>'),
    "instruction": svg("", prolog='<?xml-stylesheet type="text/css" href="outside"?>'),
    "default attribute": svg("", prolog='<!DOCTYPE svg [<!ATTLIST svg style CDATA "background:url(outside)">]>'),
    "script": svg("<script>fetch('outside')</script>"),
    "handler": svg("", "onload=\"fetch('outside')\""),
}  # fmt: skip

# These need a click, an absolute address or another browser.
FETCHING_ELSEWHERE = {
    "base": svg('<use href="#a"/>', 'xml:base="outside/"'),
    "ping": svg('<a href="#a" ping="outside"><circle r="5"/></a>'),
    "link": svg('<a href="outside"><circle r="5"/></a>'),
    "label's link": labelled('<a href="outside" ping="outside">a</a>'),
    "label's form": labelled('<form action="outside"><button>a</button></form>'),
    "document type": svg("", prolog='<!DOCTYPE svg SYSTEM "outside">'),
    "embedded import": styled('@import "data:text/css,@import %22outside%22";'),
    "embedded drawing": styled("svg { background: url('data:image/svg+xml,outside') }"),
    "image function": styled('svg { background: image("outside") }'),
    "src function": styled('svg { background: src("outside") }'),
    "colour profile": styled("@color-profile --a { src: url(outside) }"),
}

ORDINARY_CSS = f"""
/* A comment. */
@font-face {{ font-family: f; src: local("F"), url(data:font/woff2;base64,AAAA) format("woff2");
  unicode-range: U+0-7F }}
@media (prefers-color-scheme: dark) {{ :root {{ --ink: rgb(0 0 0 / 50%) }} }}
@keyframes turn {{ to {{ transform: rotate(1turn) translateX(calc(1px + 2%)) }} }}
g > rect:not(.a):nth-child(2n+1) {{ fill: url( "#paint" ); filter: drop-shadow(0 0 1px #000) }}
svg {{ background: url({PIXEL}); color: var(--ink, hsl(0, 0%, 9%)) }}
"""
ORDINARY = svg(
    f"<style>{ORDINARY_CSS}</style>"
    '<linearGradient id="paint"><stop stop-color="red"/><stop offset="1"/></linearGradient>'
    '<g transform="matrix(1 0 0-1 .5.5)translate(20-60)" aria-label="f(x)" id="layer(1)">'
    '<rect width="30" height="30" style="stroke: url(#paint) blue"/></g>'
    '<circle id="dot" cx="70" cy="9" r="9" fill="url(#paint)"/><use xlink:href="#dot" y="30"/>'
    f'<image href="{PIXEL}" width="9" height="9"/>'
    '<foreignObject y="50" width="80" height="40"><div xmlns="http://www.w3.org/1999/xhtml"'
    ' style="font-size: 9px">A <b>label</b><br/><font color="red">in HTML</font></div></foreignObject>'
)
