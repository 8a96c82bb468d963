"""Random typed tables, written by pandas in every format and dialect, read back the same."""

import csv

import numpy as np
import pandas as pd
import pytest

from steadfit import read_table

pytestmark = pytest.mark.filterwarnings("ignore::steadfit.DataWarning")
WORDS = ["oak", "Zürich", "a, b", "x; y", 'the "old" one', "two\nlines", "O'Neil", "=1+1", "p|q"]


def random_table(rng):
    n = int(rng.choice([8, 40, 300, 2500]))
    makers = {
        "size": lambda: rng.normal(0, 10.0 ** rng.integers(-8, 9), n),
        "price": lambda: rng.lognormal(4, 2, n).round(2),
        "count": lambda: rng.integers(-5, 3000, n),
        "word": lambda: rng.choice(rng.choice(WORDS, 3), n),
        "truth": lambda: rng.random(n) < 0.5,
        "when": lambda: (
            pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(999, size=n), "h")
        ),
    }
    kinds = rng.permutation(["size", *rng.choice(list(makers), rng.integers(1, 7))])
    table = pd.DataFrame({f"{kind} é{j}": makers[kind]() for j, kind in enumerate(kinds)})
    for name in table.filter(regex="price|word"):
        table.loc[rng.choice(n, n // 8, replace=False), name] = None
    return table


def assert_same(found, table, rtol=0):
    assert list(found) == list(table)
    for name, cells in table.items():
        assert found[name].dtype.kind == cells.dtype.kind, name
        pd.testing.assert_series_equal(found[name], cells, check_dtype=False, rtol=rtol, atol=0)


@pytest.mark.parametrize("seed", range(150))
def test_text(seed, tmp_path):
    table = random_table(rng := np.random.default_rng(seed))
    ending = str(rng.choice(["\n", "\r\n", "\r"]))
    text = table.to_csv(
        index=False,
        sep=str(rng.choice(list(",;\t|"))),
        decimal=str(rng.choice(list(".,"))),
        na_rep=str(rng.choice(["", "NA", "#N/A", "."])),
        quoting=int(rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
        lineterminator="\r\n",
    ).replace("\r\n", ending)
    title = rng.choice(["", f"Export of May{ending}{ending}"])
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    (tmp_path / "t").write_bytes((title + text).encode(encoding))
    assert_same(read_table(tmp_path / "t"), table)


@pytest.mark.parametrize("seed", range(15))
def test_workbooks_and_parquet(seed, tmp_path):
    table = random_table(np.random.default_rng(seed))[:300]
    table.to_parquet(tmp_path / "t.parquet")
    assert_same(read_table(tmp_path / "t.parquet"), table)
    as_text = {"options": {"strings_to_formulas": False}}
    table.to_excel(tmp_path / "t.xlsx", index=False, startrow=seed % 3, engine_kwargs=as_text)
    assert_same(read_table(tmp_path / "t.xlsx"), table, rtol=1e-15)  # xlsx has 16 digits
