"""Parquet."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from tdd_core.corpus.reading.limits import Budget, check_shape
from tdd_core.corpus.reading.messages import listed, opening
from tdd_core.corpus.reading.table import Table


def read_parquet(data: bytes, budget: Budget) -> Table:
    table = Table()
    with opening("Parquet file"):
        about = pq.read_metadata(pa.BufferReader(data))
        check_shape(about.num_rows, about.num_columns)
        budget.check(sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups)))
        # Repeated strings stay in a dictionary until their full size is known to fit.
        paths = [about.schema.column(i).path for i in range(about.num_columns)]
        columns = pq.ParquetFile(pa.BufferReader(data), read_dictionary=paths).read().flatten()
        names, strings, others = [], [], []
        for name, column in zip(columns.column_names, columns.columns, strict=True):
            if name.startswith("__index_level_"):  # a pandas index
                continue
            budget.spend(sum(_sizes(column)))
            try:
                strings.append(column.cast(pa.large_string()))
            except (pa.ArrowNotImplementedError, pa.ArrowInvalid):
                others.append(name)
            else:
                strings[-1].validate(full=True)
                names.append(name)
        if others:
            table.notes.append(f"Left out columns of lists or binary data: {listed(others, 5)}.")
        return table.fill_arrow(pa.table(strings, names=names))


def _sizes(column: pa.ChunkedArray) -> Iterator[int]:
    for chunk in column.chunks:
        if pa.types.is_dictionary(chunk.type):
            yield pc.sum(pc.binary_length(chunk.dictionary).take(chunk.indices)).as_py() or 0
        else:
            yield chunk.nbytes
