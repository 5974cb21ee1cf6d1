"""Files in, a Corpus out.

`sources` and `archives` give plain files, `formats` hands each to its reader, a reader returns
a `Table` of strings, and `posts` gives its columns their roles.
"""

from tdd_core.corpus.reading.limits import MAX_UPLOAD_BYTES
from tdd_core.corpus.reading.reader import read
from tdd_core.corpus.reading.sources import Upload

__all__ = ["MAX_UPLOAD_BYTES", "Upload", "read"]
