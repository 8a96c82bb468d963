"""Files as people save them give the result of the clean one, or an error that says why not."""

import io
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from steadfit import RobustCovariance
from steadfit.tables import grid


def csv(table, **options):
    return table.to_csv(**{"index": False} | options)


def grouped(table, thousands, decimal):
    marks = str.maketrans({",": thousands, ".": decimal})
    return table.map(lambda value: f"{value:,.2f}".translate(marks))


FORMS = {
    "tabs": lambda t: csv(t, sep="\t"),
    "pipes": lambda t: csv(t, sep="|"),
    "aligned with spaces": lambda t: t.to_string(index=False),
    "decimal commas": lambda t: csv(t, sep=";", decimal=","),
    "quoted decimal commas": lambda t: csv(t, decimal=","),
    "thousands": lambda t: csv(grouped(t, ",", ".")),
    "continental thousands": lambda t: csv(grouped(t, ".", ","), sep=";"),
    "currency": lambda t: csv(t.map("${}".format)),
    "units": lambda t: csv(t.map("{} kg".format)),
    "typeset minus": lambda t: csv(t).replace("-", "−"),
    "byte-order mark": lambda t: csv(t).encode("utf-8-sig"),
    "UTF-16": lambda t: csv(t, sep="\t").encode("utf-16"),
    "Windows-1252": lambda t: csv(t, sep=";", decimal=",").encode("cp1252"),
    "CRLF": lambda t: csv(t, lineterminator="\r\n"),
    "CR": lambda t: csv(t, lineterminator="\r"),
    "title": lambda t: "Measurements, May 2024\n\n" + csv(t),
    "a long preamble": lambda t: "# logger 7, mode fast\n" * 40 + csv(t, sep=";"),
    "padded titles": lambda t: "Survey;;\nYear;2024;\n;;\n" + csv(t, sep=";"),
    "empty rows": lambda t: "\n" + csv(t).replace("\n", "\n,,\n\n", 5) + "\n,,\n",
    "empty columns": lambda t: "".join(
        f",{line.replace(',', ',,')},\n" for line in csv(t).splitlines()
    ),
    "unnamed index": lambda t: csv(t, index=True),
    "shuffled index": lambda t: csv(t.set_axis(np.arange(80) * 7 % 160), index=True),
    "R's row names": lambda t: csv(t, index=True, index_label=False, sep=" "),
    "spaces": lambda t: csv(t).replace(",", " , ").replace("\n", " \n "),
    "labels": lambda t: csv(t.assign(name=[f"s, {i}" for i in range(80)], ID=np.arange(80) ** 2)),
    "a cell of two lines": lambda t: csv(t.assign(note="one,\ntwo")),
    "codes": lambda t: csv(t.assign(**{"Patient No": np.arange(80) * 7, "room": "101B"})),
    "dates": lambda t: csv(t.assign(day=pd.date_range("2024-01-01", periods=80))),
}


def assert_as_library(found, table):
    model = RobustCovariance().fit(table)
    assert found["outliers"] == (np.flatnonzero(model.predict(table) < 0) + 1).tolist()
    assert set(range(1, 9)) <= set(found["outliers"])
    np.testing.assert_allclose(found["covariance"], model.covariance_)


@pytest.mark.parametrize("form", FORMS)
def test_a_form_of_text(steadfit, table, form):
    content = FORMS[form](table)
    Path("table.dat").write_bytes(content if isinstance(content, bytes) else content.encode())
    found = steadfit.json("covariance", "table.dat")
    assert found["columns"] == ["a", "b", "größe"]
    assert_as_library(found, table)


@pytest.mark.parametrize("header", [False, [0, 1, 2], [2019, 2020, 2021]])
@pytest.mark.parametrize("width", [1, 3])
def test_no_header_or_one_of_numbers(steadfit, table, header, width):
    table = table.iloc[:, :width]
    table.to_csv("table.csv", index=False, header=header and header[:width])
    ambiguous = ["--header", 1] * (header == [2019, 2020, 2021] and width == 1)
    assert_as_library(steadfit.json("covariance", "table.csv", *ambiguous), table)


def test_xlsx_and_parquet(steadfit, table):
    with pd.ExcelWriter("table.xlsx") as book:
        pd.DataFrame({"Notes": ["nothing here"]}).to_excel(book, sheet_name="About", index=False)
        table.assign(day=pd.Timestamp("2024-01-01")).to_excel(book, startrow=2, startcol=1)
    table.set_axis(np.arange(80) * 3).to_parquet("table.parquet")
    for file in ("table.xlsx", "table.parquet"):
        assert_as_library(steadfit.json("covariance", file), table)


def test_several_sheets_need_a_choice(steadfit, table):
    with pd.ExcelWriter("table.xlsx") as book:
        (2 * table).to_excel(book, sheet_name="Old")
        table.to_excel(book, sheet_name="New")
    assert "--sheet: Old, New" in steadfit.error("covariance", "table.xlsx")
    assert_as_library(steadfit.json("covariance", "table.xlsx", "--sheet", "New"), table)


def test_standard_input(steadfit, table, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(csv(table).encode())))
    assert_as_library(steadfit.json("covariance", "-"), table)


@pytest.mark.parametrize("word", ["", "NA", "N/A", "nan", " null "])
def test_missing_cells(steadfit, table, word):
    table.iloc[0, :2] = table.iloc[40, 2] = np.nan
    table.to_csv("table.csv", index=False, na_rep=word)
    found = steadfit.json("covariance", "table.csv")
    assert (found["unscored"], found["outliers"][:8]) == ([], list(range(1, 9)))
    assert "missing in a (1), b (1), größe (1)" in steadfit.text("covariance", "table.csv")


def edited(table, row, column, value):
    table = table.astype(object)
    table.loc[row - 1, column] = value
    return csv(table)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda t: edited(t, 30, "b", "oops"), "Row 30, column b: 'oops' is not a number"),
        (lambda t: edited(t, 1, "b", "oops"), "Row 1, column b: 'oops' is not a number"),
        (lambda t: edited(t, 30, "b", "12,5"), "Row 30, column b: '12,5' is not a number"),
        (lambda t: edited(t, 30, "b", "inf"), "Column b holds an infinite value in row 30"),
        (lambda t: csv(t).replace("\n", "\n?,?,20\n", 1), "Row 1, column a: '?'"),
        (lambda t: "oops,1.5,2.5\n" + csv(t, header=False), "Row 1, column x1: 'oops'"),
        (lambda t: csv(t.map("${}".format)) + "€1,$1,$1\n", "Row 81, column a: '€1'"),
        (lambda t: "body mass  b  c\n" + csv(t, sep=" ", header=False), "more words"),
        (lambda t: "a\n" + "".join(f"{i * i},5\n" for i in range(50)), "decimal commas"),
        (lambda t: csv(t.assign(note="x")).replace(",x", ',"x', 1), "Line 2 opens a quote"),
        (lambda t: csv(t) + "1,2,3,4\n", "Row 81 has more cells"),
        (lambda t: csv(t.round().map("{:,.0f}".format), sep="\t"), "--decimal"),
        (
            lambda t: csv(pd.concat([t.assign(note="x")] * 20)) + '1,2,3,"x\n1,2,3,x\n',
            "Line 1602 opens a quote",
        ),
        (lambda t: csv(t[:3]), "more rows than columns"),
        (lambda t: csv(t[:0]), "no rows below its header"),
        (lambda t: "name,town\nAda,Leeds\nBo,York\n", "no column of numbers"),
        (lambda t: "\n \n", "The file is empty"),
        (lambda t: "\x7fELF\0\0\0\x01", "not xlsx, Parquet or text"),
        (lambda t: "PK\x03\x04 and no more", "not a readable xlsx"),
    ],
)
def test_an_error_names_its_cause(steadfit, table, make, message):
    Path("table.csv").write_text(make(table))
    assert message in steadfit.error("covariance", "table.csv")


def test_one_column_with_decimal_commas_is_never_two(steadfit, table, capsys):
    table[["a"]].to_csv("table.csv", index=False, sep=";", decimal=",")
    found = steadfit.json("covariance", "table.csv", "--decimal", ",")
    assert_as_library(found, table[["a"]])
    try:
        assert steadfit.json("covariance", "table.csv") == found
    except AssertionError as refusal:
        assert "--delimiter" in str(refusal)


def test_whole_numbers_around_one_comma_need_a_header_or_an_option(steadfit, table):
    sizes = table[["a"]].abs().round(2)
    sizes.to_csv("table.csv", index=False, header=False, sep=";", decimal=",")
    assert "one column with decimal commas" in steadfit.error("covariance", "table.csv")
    found = steadfit.json("covariance", "table.csv", "--decimal", ",")
    np.testing.assert_allclose(found["location"], RobustCovariance().fit(sizes).location_)
    assert len(steadfit.json("covariance", "table.csv", "--delimiter", ",")["columns"]) == 2


def test_years_are_a_predictor_though_they_count_up(steadfit, table):
    table.assign(Year=np.arange(1940, 2020), line=np.arange(80)).to_csv("table.csv", index=False)
    found = steadfit.json("regress", "table.csv", "--response", "a")
    assert found["columns"] == ["b", "größe", "Year"]


def test_dates_are_refused_as_dates(steadfit, table):
    table.assign(day=pd.date_range("2024-01-01", periods=80)).to_csv("table.csv", index=False)
    assert "day holds dates" in steadfit.error("covariance", "table.csv", "--columns", "a,day")


def test_columns_by_name(steadfit, table):
    table.to_csv("table.csv", index=False)
    assert steadfit.json("covariance", "table.csv", "--columns", "B, a")["columns"] == ["b", "a"]
    assert "The columns are: a, b, größe" in steadfit.error(
        "covariance", "table.csv", "--columns", "c"
    )
    assert "nothing.csv: No such file" in steadfit.error("covariance", "nothing.csv")


def test_a_file_past_the_limit_is_refused_unread(steadfit):
    with Path("huge.csv").open("wb") as file:
        file.truncate(grid.MAX_BYTES + 1)
    assert "past the limit" in steadfit.error("covariance", "huge.csv")
