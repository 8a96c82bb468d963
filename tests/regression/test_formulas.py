import pickle

import numpy as np
import pandas as pd
import pytest

from steadfit import DataWarning, regress
from steadfit.regression.formula import Formula


@pytest.fixture
def d(rng):
    d = pd.DataFrame({"x": rng.uniform(1, 9, 240), "z": rng.normal(size=240)})
    d["g"], d["k"] = rng.choice(["b", "a", "c"], 240), rng.choice([4, 6, 10], 240)
    d["y"] = d.x**2 * np.exp((d.g == "b") + rng.normal(0, 0.05, 240))
    d.loc[:19, "y"] *= 10
    return d


@pytest.mark.parametrize(
    "right",
    [
        "log(x) * g + sqrt(x):z",
        "poly(x, 3) + scale(z) + I(2 * x^2)",
        "bs(x, df=6) + bs(z, knots=[0], degree=1)",
        "0 + g + g:x",
        "(x + z + C(k))^2",
        "ns(x, 4)",
    ],
)
def test_new_rows_get_the_columns_that_r_gives_them(right, d, from_r):
    theirs = right.replace("C(", "factor(").replace("[0]", "0")
    fitted = d[d.x.between(2, 8)]  # so that the splines must reach beyond their knots
    expected = from_r(
        f"suppressWarnings(model.matrix(terms(lm(y ~ {theirs}, d[d$x >= 2 & d$x <= 8, ])), d))", d
    ).drop(columns="(Intercept)", errors="ignore")
    ours = Formula(f"y ~ {right}").learn(fitted)[0].predictors(d).columns.to_numpy()
    assert ours.shape == expected.shape
    if "ns" in right:  # another basis of the same curves
        ours = np.c_[np.ones(240), ours]
        ours = ours @ np.linalg.lstsq(ours, expected)[0]
    np.testing.assert_allclose(np.sort(ours), np.sort(expected), atol=1e-9)


def test_a_model_takes_raw_tables(d):
    model = pickle.loads(pickle.dumps(regress("log(y) ~ log(x) + C(g, Treatment('c'))", d)))
    np.testing.assert_allclose(model.summary().coef, [0, 2, 0, 1], atol=0.03)
    assert model.summary().index[-1] == "C(g, Treatment('c'))[T.b]"
    assert model.outliers_[:20].all()
    new = pd.DataFrame({"g": ["b", "b", "new", None], "x": [3, 0, 3, 3], "y": 9 * np.e}, [7] * 4)
    with pytest.warns(DataWarning) as caught:
        found = model.predict(new)
    np.testing.assert_allclose(found, [np.log(9) + 1, np.nan, np.nan, np.nan], atol=0.02)
    assert "log(x) is undefined in 1 row, first in row 2" in str(caught[0].message)
    assert "not fitted ('new')" in str(caught[1].message)
    assert model.p_values(new[:1]) > 0.5 > 1e-9 > model.p_values(new[:1].assign(y=9))


def test_any_name_and_any_type_of_text_will_do(d):
    expected = regress("log(y) ~ log(x) + g + z", d).coef_
    names = {"y": "yield", "x": "size (cm^2)", "g": "a.group", "z": "log"}
    for kind in (object, "string", "category"):
        other = d.astype({"g": kind}).rename(columns=names)[::-1]
        model = regress("np.log(yield) ~ log(`size (cm^2)`) + . - k - `size (cm^2)`", other)
        found = model.summary().coef[["log(size (cm^2))", "a.group[T.b]", "a.group[T.c]", "log"]]
        np.testing.assert_allclose(found, expected, atol=1e-6)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y ~ x + x^2", r"written I\(x\^2\)"),
        ("y ~ log(z)", "log.z. is undefined in 1.. rows"),
        ("y ~ w", "names w, and the table has none"),
        ("y ~ . - w", "names w"),
        ("y - z ~ x", "on the left"),
        ("1/y ~ x", "on the left"),
        ("g ~ x", "response g holds text"),
        ("y ~ log(g)", "g must be one column of numbers"),
        ("y ~ x +", "can't be read"),
        ("y ~ x | g", "must have the form"),
        ("y ~ y + x", "both sides"),
        ("y ~ C(x):C(z)", "the limit is 2,000"),
        ("y ~ bs(x, df=1e9)", "from 3 to 100"),
        ("y ~ I(9**9**9 * x)", "undefined"),
    ],
)
def test_errors_name_their_cause(formula, message, d):
    with pytest.raises(ValueError, match=message):
        regress(formula, d)


@pytest.mark.parametrize(
    "code",
    [
        "open('ran', 'w')",
        "I(open('ran', 'w'))",
        "{(open)('ran', 'w')}",
        "I(np.save('ran', x))",
        "I((x).tofile('ran'))",
        "I([x][0].to_csv('ran'))",
        """I(f'{open("ran", "w")}')""",
        "scale(x, _state=x)",
    ],
)
def test_a_formula_runs_no_code(code, d, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match="formula"):
        regress(f"y ~ {code}", d)
    assert not list(tmp_path.iterdir())
