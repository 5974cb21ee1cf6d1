"""TDD_FULL=1 runs the slowest checks too, and at their full size, which takes minutes more."""

import os

import pytest

FULL = bool(os.environ.get("TDD_FULL"))
only_in_full = pytest.mark.skipif(not FULL, reason="slow: set TDD_FULL=1")
