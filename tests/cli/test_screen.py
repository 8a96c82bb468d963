from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from steadfit import OutlierDetector, RobustPCA, plots


@pytest.fixture
def shops(steadfit):
    rng, kind = np.random.default_rng(2), np.repeat(["kiosk", "=market"], [200, 100])
    area = np.where(kind == "kiosk", 20, 400) * rng.lognormal(0, 0.2, 300)
    sales, staff = area * rng.normal(50, 2, 300), area / 10 + rng.normal(0, 0.1, 300)
    table = pd.DataFrame({"area": area, "sales": sales, "staff": staff}).round(1)
    table.loc[4, "sales"] = (table.sales[4] * 100).round(1)
    table.loc[9, "staff"] = np.nan
    table = table.assign(kind=kind, name=[f"shop {i}" for i in range(300)])
    table.loc[20, "kind"] = "=market"
    table.to_csv("shops.csv", index=False)
    return table


def test_screen_names_cells_and_groups(steadfit, shops):
    found = steadfit.json("screen", "shops.csv")
    assert found["columns"] == ["area", "sales", "staff", "kind"]
    assert {5, 21} <= set(found["outliers"])
    assert len(found["outliers"]) < 16
    cells = {(cell["row"], cell["column"]): cell for cell in found["cells"]}
    assert cells[5, "sales"]["value"] == shops.sales[4]
    assert cells[5, "sales"]["expected"] == pytest.approx(50 * shops.area[4], rel=0.1)
    assert (cells[21, "kind"]["value"], cells[21, "kind"]["expected"]) == ("=market", "kiosk")
    assert found["groups"][0] == {"share": pytest.approx(2 / 3), "description": "kind = kiosk"}


def test_out_writes_cells_and_fills_only_gaps(steadfit, shops):
    shops.to_csv("commas.csv", index=False, sep=";", decimal=",")
    steadfit.text("screen", "commas.csv", "--out", "out")
    cells = pd.read_csv("out/cells.csv").set_index(["row", "column"])
    assert cells.id[5, "sales"] == "shop 4"
    assert cells.value[21, "kind"] == "'=market"
    filled = pd.read_csv("out/imputed.csv")
    assert filled.staff[9] == pytest.approx(shops.area[9] / 10, abs=0.2)
    pd.testing.assert_frame_equal(filled.drop(9).iloc[:, :3], shops.drop(9).iloc[:, :3])
    assert "an input" in steadfit.error("screen", "out/imputed.csv", "--out", "out")


@pytest.mark.parametrize("words", [["screen"], ["screen", "--by", "KIND"], ["pca", "--scale"]])
def test_a_saved_estimate_scores_as_the_library_does(steadfit, shops, words):
    columns = steadfit.json(words[0], "shops.csv", *words[1:], "--out", "out")["columns"]
    steadfit.text("score", "out/estimate.json", "shops.csv", "--out", "new")
    by = "kind" if "--by" in words else None
    model = RobustPCA(scale=True) if words[0] == "pca" else OutlierDetector(by=by)
    expected = model.fit(shops[columns]).p_values(shops[columns], new=True)
    assert pd.read_csv("new/rows.csv").p_value.to_numpy() == pytest.approx(expected, rel=1e-3)
    assert "shop 4" not in Path("out/estimate.json").read_text()
    assert steadfit.json(words[0], "out/rows.csv", *words[1:])["columns"] == columns


def test_a_wide_table_is_sent_to_screen_and_pca(steadfit):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, 2)) @ rng.normal(size=(2, 80)) + 0.1 * rng.normal(size=(30, 80))
    X[6] += rng.normal(size=80)
    pd.DataFrame(X).add_prefix("v").to_csv("wide.csv", index=False)
    assert "steadfit screen and steadfit pca" in steadfit.error("covariance", "wide.csv")
    assert 7 in steadfit.json("screen", "wide.csv")["outliers"]
    found = steadfit.json("pca", "wide.csv", "--components", 2, "--out", "out")
    assert 7 in found["outliers"]
    assert np.shape(found["components"]) == (2, 80)


def test_plots_show_the_cells_and_rows_that_are_flagged(shops):
    table, numbers = shops.drop(columns="name"), shops.iloc[:200, :3]
    detector, pca = OutlierDetector().fit(table), RobustPCA(2, scale=True).fit(numbers)
    ax = plots.cell_map(detector, table, ax=Figure().add_subplot())
    assert {"4", "20"} <= {label.get_text() for label in ax.get_yticklabels()}
    ax = plots.groups(detector, table, 0, 2, ax=Figure().add_subplot())
    assert sum(len(points.get_offsets()) for points in ax.collections) == 300
    ax = plots.scree(pca, ax=Figure().add_subplot())
    assert sum(bar.get_height() for bar in ax.patches) == pytest.approx(1)
    for plot in (plots.scores, plots.outlier_map):
        ax = plot(pca, numbers, ax=Figure().add_subplot())
        assert len(ax.collections[1].get_offsets()) == (pca.predict(numbers) < 0).sum()


@pytest.mark.parametrize("command", ["screen", "pca"])
def test_a_table_with_nothing_to_flag(steadfit, command):
    pd.DataFrame(np.random.default_rng(0).uniform(size=(20, 3))).add_prefix("v").to_csv("t.csv")
    assert steadfit.json(command, "t.csv", "--alpha", 1e-4, "--out", "out")["cells"] == []
    assert pd.read_csv("out/cells.csv").empty
