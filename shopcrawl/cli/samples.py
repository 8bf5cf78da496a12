"""Where the sample sites, their rules and the sample products are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the samples in the package; in a checkout they are the checkout's own workspace.
SAMPLES = _PACKAGE / "samples" if (_PACKAGE / "samples" / "data").is_dir() else _PACKAGE.parent
