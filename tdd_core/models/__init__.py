"""Everything that needs torch. This file does not import it, and must run before torch does."""

import os
from pathlib import Path

# On Linux, huge pages spare torch's large tensors most page faults: a fifth of sampling's time.
if Path("/sys/kernel/mm/transparent_hugepage").exists():
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")

# Or loading a model that has only a .bin file would ask the Hub to convert it, in the background.
os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")
