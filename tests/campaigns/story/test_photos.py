"""Pictures as phones, scanners and editors write them."""

import struct
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from PIL import Image, ImageCms

from campaigns.locking import Declined
from campaigns.story.writing.pictures import reencode

SAMPLES = Path(__file__).with_name("samples")
RED, BLUE = (255, 0, 0), (0, 0, 255)


def saved(image, kind="JPEG", **options):
    image.save(written := BytesIO(), kind, **options)
    return written.getvalue()


def stored(data):
    return Image.open(reencode(ContentFile(data)))


def near(colour):
    return pytest.approx(colour, abs=8)


def test_a_48_megapixel_photo_is_shrunk():
    assert stored(saved(Image.new("L", (8000, 6000)))).size == (1600, 1200)


def test_a_heic_photo_is_turned_upright_once():
    """It is stored 128 by 64, red on the left, and marked to be turned clockwise."""
    image = stored((SAMPLES / "turned.heic").read_bytes())
    assert (image.size, image.getexif()) == ((64, 128), {})
    assert (image.getpixel((32, 20)), image.getpixel((32, 108))) == (near(RED), near(BLUE))


def test_a_damaged_heic_is_refused_even_if_it_crashes_its_decoder():
    whole = (SAMPLES / "turned.heic").read_bytes()
    with pytest.raises(Declined, match="not a JPEG"):
        stored(whole[:-40])
    with suppress(Declined):  # pi-heif 1.4 ends in a segmentation fault. A later one may read it.
        stored(whole.replace(b"Exif", b"Ex\xfff", 1))


def test_a_heic_is_held_to_the_limit_of_pixels(settings):
    settings.LIMITS = settings.LIMITS | {"image_pixels": 128 * 64 - 1}
    with pytest.raises(Declined, match="megapixels"):
        stored((SAMPLES / "turned.heic").read_bytes())


def test_an_avif_is_taken():
    assert stored(saved(Image.new("RGB", (40, 20), RED), "AVIF")).getpixel((9, 9)) == near(RED)


def test_sixteen_bits_of_grey_stay_a_ramp():
    image = stored((SAMPLES / "grey16.png").read_bytes())
    for x in 0, 64, 128, 192, 255:
        assert image.getpixel((x, 0)) == near((x, x, x))


TURNED = struct.pack("<HHII", 0x0112, 3, 1, 6)


@pytest.mark.parametrize(
    ("entries", "size"),
    [
        ([TURNED, struct.pack("<HHI4s", 0x011A, 2, 3, b"72")], (20, 40)),  # A resolution as text.
        ([TURNED, struct.pack("<HHII", 0x8825, 4, 1, 2**31)], (20, 40)),  # GPS data past the end.
        ([struct.pack("<HHII", 0x0112, 3, 1, 0)], (40, 20)),  # No such orientation.
    ],
)
def test_odd_exif_does_not_stop_a_photo(entries, size):
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(entries)) + b"".join(entries) + bytes(4)
    assert stored(saved(Image.new("RGB", (40, 20)), exif=exif, dpi=(72, 72))).size == size


def test_exif_that_is_not_exif_is_ignored():
    assert stored(saved(Image.new("RGB", (40, 20)), "PNG", exif=b"Exif\0\0junk")).size == (40, 20)


@pytest.mark.parametrize(("mode", "kind"), [("RGB", "JPEG"), ("RGBA", "PNG"), ("P", "PNG")])
def test_a_colour_profile_is_applied_before_it_is_dropped(mode, kind):
    """This profile is sRGB with its red and blue primaries exchanged."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    source = Image.new("RGB", (40, 20), RED).convert(mode)
    image = stored(saved(source, kind, icc_profile=swapped))
    assert image.getpixel((9, 9))[:3] == near(BLUE) and "icc_profile" not in image.info
    assert stored(saved(source, kind, icc_profile=b"junk")).getpixel((9, 9))[:3] == near(RED)


@pytest.mark.parametrize(("mode", "options"), [("LA", {}), ("P", {"transparency": 0})])
def test_what_is_transparent_stays_so(mode, options):
    assert stored(saved(Image.new(mode, (40, 20)), "PNG", **options)).getpixel((9, 9))[3] == 0
