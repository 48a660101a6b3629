"""Zip files whose bytes depend only on the files in them."""

import io
import zipfile
import zlib

SAMPLE_BYTES = 2**16


def zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            method = zipfile.ZIP_STORED if _is_compressed(data) else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return buffer.getvalue()


def _is_compressed(data: bytes) -> bool:
    """Compressing a photograph again is slow and gains nothing."""
    sample = data[len(data) // 2 :][:SAMPLE_BYTES]
    return len(sample) == SAMPLE_BYTES and len(zlib.compress(sample, 1)) > 0.97 * SAMPLE_BYTES
