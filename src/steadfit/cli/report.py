"""report.html: one page that needs no other file."""

import warnings
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
import matplotlib as mpl

from steadfit import __version__
from steadfit.cli import findings, listings
from steadfit.cli.analysis import Analysis
from steadfit.cli.pictures import pictures
from steadfit.core.progress import steps

RC: dict[Any, Any] = {"font.size": 9, "axes.spines.top": False, "axes.spines.right": False}


def _model_check(analysis: Analysis) -> str:
    if (
        analysis.remarks
        or analysis.is_new
        or analysis.fitted.command not in ("covariance", "graph")
    ):
        return " ".join(analysis.remarks)
    return "The bulk looks Gaussian in every column, as the p-values assume."


def report(analysis: Analysis) -> str:
    with mpl.rc_context(RC), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the tables show such names in full
        drawn = (
            []
            if analysis.unscored.all()
            else [(p, list(p.panels())) for p in steps(list(pictures(analysis)), "Drawing")]
        )
    template = (files("steadfit.cli") / "report.html.jinja").read_text(encoding="utf-8")
    return jinja2.Template(template, autoescape=True, undefined=jinja2.StrictUndefined).render(
        title="standard input" if analysis.source == "-" else Path(analysis.source).name,
        is_new=analysis.is_new,
        verdict=findings.verdict(analysis),
        reading=findings.reading(analysis),
        warnings=analysis.warnings,
        outliers=listings.outliers(analysis, 50),
        estimates=listings.estimates(analysis, 200),
        check=_model_check(analysis),
        pictures=drawn,
        version=__version__,
    )
