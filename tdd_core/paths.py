"""Where the app's own files are, and its version."""

from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel carries app.py, pages and assets inside the package; a checkout has them beside it.
APP = PACKAGE / "studio" if (PACKAGE / "studio").exists() else PACKAGE.parent
ASSETS = APP / "assets"

VERSION = "0.2.0"
