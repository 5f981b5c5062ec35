"""Turns an image file into plain pixels: upright, small enough, 8 bits a channel, in sRGB.

It imports nothing of Tirada's, because it is also run by itself: see `_decode_apart`.
"""

import struct
import subprocess
import sys
import warnings
from contextlib import suppress
from io import BytesIO
from typing import IO

from PIL import ExifTags, Image, ImageCms

FORMATS = ("JPEG", "PNG", "GIF", "WEBP")
FORMATS_APART = ("HEIF", "AVIF")
LONGEST_WAIT = 60
"""Seconds."""
_TOO_LARGE = 3
"""An exit status."""
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)
"""What Pillow and its plugins raise for a damaged file."""
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class NotAnImageError(Exception):
    """The file is damaged, or of another format."""


class TooManyPixelsError(Exception):
    """Known from the file's header, before any is decoded."""


def decode(file: IO[bytes], longest_side: int, most_pixels: int) -> Image.Image:
    """An RGB or RGBA image, or one of this module's errors."""
    file.seek(0)
    apart = file.read(8).endswith(b"ftyp")
    file.seek(0)
    if apart:
        return _decode_apart(file, longest_side, most_pixels)
    return _decode(file, FORMATS, longest_side, most_pixels)


def _decode_apart(file: IO[bytes], longest_side: int, most_pixels: int) -> Image.Image:
    """Decode in a process of its own. One wrong byte in a HEIC can crash pi-heif's C code."""
    command = [sys.executable, "-P", __file__, str(longest_side), str(most_pixels)]
    try:
        done = subprocess.run(command, input=file.read(), capture_output=True, timeout=LONGEST_WAIT)
    except subprocess.TimeoutExpired as error:
        raise NotAnImageError from error
    if done.returncode:
        raise TooManyPixelsError if done.returncode == _TOO_LARGE else NotAnImageError
    return _decode(BytesIO(done.stdout), ("PNG",), longest_side, most_pixels)


def _main() -> None:
    """Decode standard input, and write it to standard output as a PNG."""
    from pi_heif import register_heif_opener

    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    try:
        image = _decode(BytesIO(sys.stdin.buffer.read()), FORMATS_APART, *map(int, sys.argv[1:]))
    except TooManyPixelsError:
        sys.exit(_TOO_LARGE)
    image.save(sys.stdout.buffer, "PNG", compress_level=0)


def _decode(
    file: IO[bytes], formats: tuple[str, ...], longest_side: int, most_pixels: int
) -> Image.Image:
    try:
        # Pillow warns of odd EXIF and of large images. Neither is the operator's concern.
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(file, formats=formats)
            if opened.width * opened.height > most_pixels:
                raise TooManyPixelsError
            opened.draft("RGB", (longest_side, longest_side))
            image = _in_eight_bits(opened)
            image.thumbnail((longest_side, longest_side))
            turn = _turn(opened)
        image = _in_srgb(image, opened.info.get("icc_profile"))
    except Image.DecompressionBombError as error:
        raise TooManyPixelsError from error
    except _DAMAGE as error:
        raise NotAnImageError from error
    image.info.clear()
    return image if turn is None else image.transpose(turn)


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """The image in a mode that can be shrunk smoothly. One that already is, is not copied."""
    if image.mode.startswith("I"):  # Converting 16-bit grey would clip it to white.
        return image.point(lambda level: level / 257).convert("L")
    if image.has_transparency_data:
        return image if image.mode == "RGBA" else image.convert("RGBA")
    if image.mode in ("RGB", "L", "CMYK"):
        return image
    return image.convert("L" if image.mode == "1" else "RGB")


def _turn(image: Image.Image) -> Image.Transpose | None:
    """How to set a photo upright. `exif_transpose` would fail on any other tag that is odd."""
    with suppress(*_DAMAGE):
        return _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Apply a colour profile. One that is damaged, or for another mode, is ignored."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
            )
    return image.convert(mode)


if __name__ == "__main__":
    _main()
