"""Secrets go whole, and ordinary code stays. The values are drawn at run time, from a seed."""

import base64
import random
import re

import pytest

from sphinx_repodoc.discovery.secrets import MASK, mask

import masking_shapes as shapes

DRAWS = 5


def fill(shape, draw, rng):
    """Return *shape* with a new value for each sign."""
    short = shapes.drawn(shapes.ALNUM, 6)
    return re.sub("[§¶]", lambda sign: (draw if sign[0] == "§" else short)(rng), shape)


def is_masked(shape, draw, rng):
    """Tell whether no part of any value is left. The lines must be sound in any case."""
    text = fill(shape, draw, rng)
    masked, lines = mask(f"first\n{text}\nlast\n")
    rows = masked.split("\n")
    assert (rows[0], rows[-2], len(rows)) == ("first", "last", shape.count("\n") + 4)
    assert lines == tuple(number for number, row in enumerate(rows, 1) if MASK in row)
    # What is left must be the shape's own characters, in their order.
    own = iter(shape)
    return all(character in own for character in "\n".join(rows[1:-2]).replace(MASK, ""))


def share_masked(some_shapes, draws):
    rng = random.Random(0)
    cases = [(shape, draw) for shape in some_shapes for draw in draws] * DRAWS
    return sum(is_masked(shape, draw, rng) for shape, draw in cases) / len(cases)


@pytest.mark.parametrize("shape", shapes.ROOMY + shapes.NARROW)
def test_a_value_is_masked_whole_in_each_shape(shape):
    assert share_masked([shape], [shapes.PLAIN_VALUES["letters and digits, 32"]]) == 1
    assert share_masked([shape], shapes.PLAIN_VALUES.values()) >= 0.8


@pytest.mark.parametrize("kind", shapes.PLAIN_VALUES)
def test_values_of_each_alphabet_are_masked(kind):
    assert share_masked(shapes.ROOMY + shapes.NARROW, [shapes.PLAIN_VALUES[kind]]) >= 0.98


@pytest.mark.parametrize("kind", shapes.MARKED_VALUES)
def test_values_with_punctuation_are_masked(kind):
    assert share_masked(shapes.ROOMY, [shapes.MARKED_VALUES[kind]]) >= 0.97


def test_most_short_passwords_are_masked():
    passwords = [shape for shape in shapes.ROOMY if "pass" in shape.lower()]
    assert share_masked(passwords, shapes.SHORT_VALUES.values()) >= 0.8


@pytest.mark.parametrize("shape", shapes.KEYS)
def test_a_private_key_is_masked_to_its_last_row(shape):
    assert share_masked([shape], [shapes.drawn(shapes.ALNUM + "+/", 64)]) == 1


def test_a_private_key_is_masked_when_encoded_again():
    row = shapes.drawn(shapes.ALNUM, 64)(random.Random(0))
    encoded = base64.b64encode(f"{shapes.BEGIN}\n{row}\n{shapes.END}\n".encode()).decode()
    assert mask(f"blob: {encoded}\n") == (f"blob: {MASK}\n", (1,))


@pytest.mark.parametrize(("prefix", "alphabet", "length"), shapes.TOKENS)
def test_a_known_token_needs_no_name(prefix, alphabet, length):
    assert share_masked([f"see ({prefix}§)"], [shapes.drawn(alphabet, length)]) == 1


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ("?access_token=§&q=1", f"?access_token={MASK}&q=1"),
        ("Server=db;Password=§;Pooling=true", f"Server=db;Password={MASK};Pooling=true"),
        ("MAILGUN_API=§", f"MAILGUN_API={MASK}"),
        ('{"maps_api": "§"}', f'{{"maps_api": "{MASK}"}}'),
        ("<password>§</password>", f"<password>{MASK}</password>"),
        ('let token = String::from("§");', f'let token = String::from("{MASK}");'),
        ("https://oauth2:§@git.internal/a", f"https://oauth2:{MASK}@git.internal/a"),
        ('login("bob@corp.example", "§")', f'login("bob@corp.example", "{MASK}")'),
        ('open("§")  # API token', f'open("{MASK}")  # API token'),
        ('deploy --token "§" "$URL"', f'deploy --token "{MASK}" "$URL"'),
        ("İ😀 token: §\nuser: bob", f"İ😀 token: {MASK}\nuser: bob"),
        ("amqp://bob:hunter2@mq.internal", f"amqp://bob:{MASK}@mq.internal"),
    ],
)
def test_the_text_around_a_secret_stays(shape, expected):
    text = fill(shape, shapes.drawn(shapes.ALNUM, 32), random.Random(0))
    assert mask(text) == (expected, (1,))


@pytest.mark.parametrize("text", shapes.HARMLESS)
def test_ordinary_code_is_left_alone(text):
    assert mask(text) == (text, ())


@pytest.mark.parametrize("shape", shapes.HARMLESS_WITH_VALUE)
def test_a_random_value_that_is_no_secret_is_left_alone(shape):
    rng = random.Random(0)
    for draw in shapes.PLAIN_VALUES.values():
        text = fill(shape, draw, rng)
        assert mask(text) == (text, ())


def test_no_text_loses_or_gains_a_line():
    rng = random.Random(0)
    table = shapes.ROOMY + shapes.NARROW + shapes.KEYS + shapes.HARMLESS
    draws = [*shapes.PLAIN_VALUES.values(), *shapes.MARKED_VALUES.values()]
    for _ in range(3000):
        parts = [fill(shape, rng.choice(draws), rng) for shape in rng.choices(table, k=3)]
        cuts = [part[rng.randrange(9) : rng.randrange(1, 2 * len(part))] for part in parts]
        text = rng.choice(["", "\n", " "]).join(cuts)
        masked, lines = mask(text)
        pairs = enumerate(zip(text.split("\n"), masked.split("\n"), strict=True), 1)
        assert lines == tuple(number for number, (before, after) in pairs if before != after)
