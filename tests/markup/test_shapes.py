"""What is worked out for a text's shape is what the text itself would give."""

import random
from xml.etree.ElementTree import tostring

from generator.markup.syntax import prose, shapes, spans

PIECES = ["*", "*", "**", "***", "_", "_", "__", " ", " ", "\n", "\xa0", "\x02:0\x03"]
PIECES += ["o", "so on", "é", "字", "7", "²", ",", "(", ")", "—", "&amp;", "a, b"]


def texts():
    chance = random.Random(0)
    return ("".join(chance.choices(PIECES, k=chance.randint(1, 14))) for _ in range(3000))


def test_the_emphasis_is_the_same():
    for text in texts():
        direct = prose._converted(text, (), None)
        assert tostring(prose.inline(text, None)) == tostring(direct), text


def test_the_idle_stars_are_as_many():
    for text in texts():
        shape, _ = shapes.split(text)
        assert len([*spans.idle_stars(shape)]) == len([*spans.idle_stars(text)]), text
