"""Zip files from strangers: no member gives more than it declared, however it was packed."""

import struct
import zipfile
import zlib
from typing import IO, Any, cast

DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    KeyError,
    OverflowError,
    RuntimeError,
    ValueError,
    OSError,
)
"""All that `zipfile` raises for a file that is not what it claims."""

_LONGEST_READ = 16 * 2**20


class _BoundedReader:
    """Refuses long reads, which bounds a zip's members: its index is read in one go."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file

    def read(self, size: int = -1) -> bytes:
        if size > _LONGEST_READ:
            raise zipfile.BadZipFile("index too long")
        return self.file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)


def open_zip(file: IO[bytes]) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(cast(IO[bytes], _BoundedReader(file)))
    # The other methods unpack a whole block at once, whatever its size.
    plain = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if any(member.compress_type not in plain for member in archive.infolist()):
        raise zipfile.BadZipFile("unsupported compression")
    return archive


def unpacked_size(archive: zipfile.ZipFile) -> int:
    return sum(member.file_size for member in archive.infolist())


def contents(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """A member's bytes, read in pieces: `zipfile` checks the size only after each read."""
    with archive.open(member) as stream:
        return b"".join(iter(lambda: stream.read(2**16), b""))
