"""Text: charset-normalizer decodes it, CleverCSV rates its dialects, and Arrow parses it."""

import re
from collections import defaultdict
from statistics import mode
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from steadfit.tables import numbers
from steadfit.tables.grid import Cells, Grid, Options, TableError, check_size, filled_rows, picked

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
"""Mostly digits, a table gives too little to go on among all the code pages."""
DELIMITERS = "\x1f\t;|, "
"""Of two that fit equally well, the first. The unit separator stands for none, in one column."""
HEAD_LINES, RATED_LINES = 200, 30
BLOCK = 2**22
LAST = "\x1e"
"""A row of these is put after the text. Only an open quote can keep it from being a row."""
BREAK = r"\r\n|\r|\n"


def read_delimited(content: bytes, options: Options) -> Grid:
    content, encoding = _as_utf8(content, options.encoding)
    head = re.split(BREAK, content[:BLOCK].decode("utf-8-sig", "ignore"), maxsplit=10 * HEAD_LINES)
    if not (head := [line for line in head if line.strip()][:HEAD_LINES]):
        raise TableError("The file is empty.")
    delimiter, quote = _dialect(head, options.delimiter or _possible(head, options.decimal))
    if delimiter == " " or any(f"{delimiter} {quote}" in line for line in head):
        content = _unpadded(content, delimiter, quote)
    try:
        columns, widths, lines = _records(content, delimiter, quote)
    except pa.ArrowInvalid as error:
        raise TableError(f"This text can't be parsed: {str(error)[:200]}.") from None
    rows = filled_rows(columns)
    columns, empty = [picked(cells, rows) for cells in columns], len(lines) - len(rows)
    separated = f", separated by {delimiter!r}" * (delimiter != DELIMITERS[0])
    return Grid(columns, lines[rows], widths[rows], empty, f"{encoding} text{separated}", delimiter)


def _as_utf8(content: bytes, encoding: str | None) -> tuple[bytes, str]:
    if not encoding and content.isascii() and b"\0" not in content:  # saves two copies
        return content, "utf-8"
    import charset_normalizer

    # With no text to rate, it takes the first of these that decodes. Its ratings are for prose.
    unrated: dict[str, Any] = {
        "steps": 1,
        "chunk_size": 1,
        "threshold": 10,
        "preemptive_behaviour": False,
    }
    choices = [encoding] if encoding else ENCODINGS
    found = charset_normalizer.from_bytes(content, cp_isolation=choices, **unrated).best()
    if found and found.encoding != "utf_8":
        check_size(len(content := str(found).encode()))
    if found is None or b"\0" in content[: 2**16]:
        usual = encoding or "a usual encoding"
        raise TableError(f"This is not xlsx, Parquet or text in {usual}; see --encoding.")
    return content, found.encoding.replace("_", "-")


def _possible(head: list[str], decimal: str | None) -> str:
    """The mark that the user calls decimal can part cells too only if numbers are quoted."""
    return (
        DELIMITERS
        if re.search(r'"[^"a-zA-Z]*,\d+"', "".join(head))
        else DELIMITERS.replace(decimal or ".", "")
    )


def _dialect(head: list[str], delimiters: str) -> tuple[str, str]:
    """The separator and the quote that CleverCSV rates best, on rows that lie past any title."""
    records = re.findall(r'(?:[^"\n]|"[^"]*"|")+', "\n".join(line[:1000] for line in head))
    sample = "\n".join(records[len(records) // 2 :][-RATED_LINES:])[: 1000 * RATED_LINES]
    marks = [mark for mark in delimiters if mark in sample] or [delimiters[0]]
    marks = [mark for mark in marks if mark in "\t;" and all(mark in r for r in records)] or marks
    quotes = "\"'" if "'" in sample and '"' not in "".join(head) else '"'
    if len(marks) == len(quotes) == 1:  # nothing to rate, and the import takes a sixth of a run
        return marks[0], quotes
    from clevercsv.consistency import ConsistencyDetector
    from clevercsv.dialect import SimpleDialect

    choices = [SimpleDialect(mark, quote, "") for quote in quotes for mark in marks]
    # The first rows hold the header, which tells a decimal comma from a separator.
    rate, top = ConsistencyDetector(skip=False).compute_consistency_scores, records[:RATED_LINES]
    later, first = rate(sample, choices), rate("\n".join(top)[: 1000 * RATED_LINES], choices)
    best = max(choices, key=lambda choice: later[choice].Q * first[choice].Q)
    return best.delimiter, best.quotechar


def _unpadded(content: bytes, delimiter: str, quote: str) -> bytes:
    """Without the spaces that align cells, which Arrow would take as part of them."""
    padding = f"(?<![^{re.escape(delimiter)}\r\n]) +" + r"| +(?![^\r\n])" * (delimiter == " ")
    return re.sub(f"({quote}[^{quote}]*{quote})|{padding}".encode(), rb"\1", content)


def _parse(
    content: bytes, width: int, delimiter: str, quote: str, block: int = 0
) -> tuple[pa.Table, list[Any]]:
    """The records of this width, and all others. No record may outgrow a block."""
    names, others = list(map(str, range(width))), list[Any]()

    def set_aside(row: Any) -> str:
        others.append(row)
        return "skip"

    table = arrow_csv.read_csv(
        pa.BufferReader(content),
        arrow_csv.ReadOptions(
            use_threads=False, block_size=block or len(content) + 1, column_names=names
        ),
        arrow_csv.ParseOptions(
            delimiter=delimiter,
            quote_char=quote,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )
    return table, others


def _records(
    content: bytes, delimiter: str, quote: str
) -> tuple[list[Cells], np.ndarray, np.ndarray]:
    """All of them, filled up to one width; with the width and the first line of each."""
    first = b"\n".join(content[:BLOCK].splitlines()[:HEAD_LINES]) + b"\n"
    single, others = _parse(first, 1, delimiter, quote)
    seen = [1] * len(filled_rows(single.columns)) + [row.actual_columns for row in others]
    width = mode(seen[::-1] or [1])
    breaks = content.count(b"\n")
    breaks += content.count(b"\r") - content.count(b"\r\n") if b"\r" in content else 0
    is_ended = content.endswith((b"\n", b"\r"))
    check_size(rows=breaks, columns=width)
    # With quotes in the first line at most, each line is a record.
    top = content[: content.find(b"\n", 0, BLOCK) + 1]
    if (
        top
        and content.rfind(quote.encode()) < len(top)
        and len(single) + len(others) == first.count(b"\n") > 1
    ):
        columns, widths = _in_order(
            *_parse(content, width, delimiter, quote, BLOCK), delimiter, quote
        )
        return columns, widths, np.arange(1, len(widths) + 1)
    content += b"\n" * (not is_ended) + delimiter.join([LAST] * width).encode() + b"\n"
    columns, widths = _in_order(*_parse(content, width, delimiter, quote), delimiter, quote)
    spans = np.ones(len(widths), int)
    if len(widths) != breaks + (not is_ended) + 1:
        spans += sum(pc.count_substring_regex(cells, BREAK).to_numpy() for cells in columns)
    lines, is_closed = spans.cumsum() - spans + 1, columns[0][-1].as_py() == LAST
    if (row := _swallowing(columns, spans, widths < width, delimiter)) is not None or not is_closed:
        what = "is never closed" if row is None else "takes in the cells or rows after it"
        raise TableError(f"Line {lines[-1 if row is None else row]} opens a quote that {what}.")
    return [cells[:-1] for cells in columns], widths[:-1], lines[:-1]


def _in_order(
    table: pa.Table, others: list[Any], delimiter: str, quote: str
) -> tuple[list[Cells], np.ndarray]:
    widths, by_width = np.full(len(table) + len(others), table.num_columns), defaultdict(list)
    if not others:
        return table.columns, widths
    for row in others:
        widths[row.number - 1] = row.actual_columns
        by_width[row.actual_columns].append(row.text)
    check_size(rows=len(widths), columns=widths.max())
    parts = {table.num_columns: table} | {
        width: _parse(("\n".join(texts) + "\n").encode(), width, delimiter, quote)[0]
        for width, texts in by_width.items()
    }
    places = np.argsort(np.argsort(widths, kind="stable"))
    blank, columns = pa.repeat("", len(widths)), []
    for j in range(widths.max()):
        chunks = [blank[: np.count_nonzero(widths <= j)]]
        chunks += [part for width in sorted(parts) if width > j for part in parts[width][j].chunks]
        columns.append(picked(pa.chunked_array(chunks), places))
    return columns, widths


def _swallowing(
    columns: list[Cells], spans: np.ndarray, is_short: np.ndarray, delimiter: str
) -> int | None:
    """The first record with a quoted cell that holds other cells, as after a ditto mark."""
    if not len(doubtful := np.flatnonzero((spans > 1) | is_short)):
        return None

    def count_numbers(cells: list[str]) -> int:
        return sum(numbers.is_number(cell.strip(" \"'")) for cell in cells)

    plain = np.flatnonzero(spans[:-1] == 1)
    usual = [[cells[row].as_py() for cells in columns] for row in plain[len(plain) // 2 :][:3]]
    least = max([1, *map(count_numbers, usual)]) / 2
    found, mark = [], f"\\x{ord(delimiter):02x}"
    for cells in (picked(cells, doubtful) for cells in columns):
        for k in np.flatnonzero(numbers.matches(cells, f"{BREAK}|^{mark}$")):
            parts = re.split(f"{mark}|{BREAK}", cell := cells[k].as_py())
            has_row = delimiter in cell + DELIMITERS[0] and count_numbers(parts) >= least
            if has_row or (cell == delimiter and is_short[doubtful[k]]):
                found.append(int(doubtful[k]))
                break
    return min(found, default=None)
