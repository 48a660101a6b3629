"""Opens a long trace, which a build keeps compressed for the browser."""

import gzip
import json
from base64 import b64decode


def unpacked(result):
    result = dict(result)
    if packed := result.pop("packed_trace", None):
        result["trace"] = json.loads(gzip.decompress(b64decode(packed["gzip"])))
    return result
