"""The colours that text can have. The stylesheet gives each a shade for either theme."""

from colorsys import rgb_to_hsv

from PIL import ImageColor

from rules.text import fold

_HUES = {
    "red": 0,
    "orange": 30,
    "yellow": 58,
    "green": 115,
    "teal": 180,
    "blue": 225,
    "purple": 288,
    "pink": 335,
}
COLOURS = (*_HUES, "grey")
_SPANISH = {
    "rojo": "red",
    "naranja": "orange",
    "amarillo": "yellow",
    "verde": "green",
    "turquesa": "teal",
    "azul": "blue",
    "morado": "purple",
    "violeta": "purple",
    "rosa": "pink",
    "gris": "grey",
}


def nearest(colour: str) -> str:
    """The palette's name for a CSS colour. Black, white and what is no colour give nothing."""
    name = fold(colour).strip()
    if (name := _SPANISH.get(name, name)) in COLOURS:
        return name
    for spelling in name, f"#{name}":
        try:
            hue, saturation, value = rgb_to_hsv(*ImageColor.getrgb(spelling)[:3])
        except ValueError:
            continue
        if saturation < 0.2 or value < 50:
            return "grey" if 80 < value < 200 else ""
        return min(_HUES, key=lambda each: abs((_HUES[each] - hue * 360 + 180) % 360 - 180))
    return ""
