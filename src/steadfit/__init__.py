"""Robust statistics for data in which an unknown share of the rows is arbitrarily wrong."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from steadfit.core.inputs import DataWarning as DataWarning
    from steadfit.covariance.estimator import RobustCovariance as RobustCovariance
    from steadfit.depth.measure import regression_depth as regression_depth
    from steadfit.depth.measure import tukey_depth as tukey_depth
    from steadfit.gan.spline_gan import SplineGAN as SplineGAN
    from steadfit.regression.estimators import DepthRegressor as DepthRegressor
    from steadfit.regression.formula_regressor import regress as regress
    from steadfit.regression.graphical_model import DepthGraphicalModel as DepthGraphicalModel
    from steadfit.regression.special_cases import FourierRegressor as FourierRegressor
    from steadfit.regression.special_cases import FunctionalRegressor as FunctionalRegressor
    from steadfit.regression.special_cases import TraceRegressor as TraceRegressor
    from steadfit.regression.tukey_median import TukeyMedian as TukeyMedian
    from steadfit.screening.detector import OutlierDetector as OutlierDetector
    from steadfit.screening.robust_pca import RobustPCA as RobustPCA
    from steadfit.tables.frames import read_table as read_table

__version__ = "0.2.0"

# Loaded on first use: the R and neural environments import this package without scikit-learn.
_HOMES = {
    "DataWarning": "steadfit.core.inputs",
    "DepthGraphicalModel": "steadfit.regression.graphical_model",
    "DepthRegressor": "steadfit.regression.estimators",
    "FourierRegressor": "steadfit.regression.special_cases",
    "FunctionalRegressor": "steadfit.regression.special_cases",
    "OutlierDetector": "steadfit.screening.detector",
    "RobustCovariance": "steadfit.covariance.estimator",
    "RobustPCA": "steadfit.screening.robust_pca",
    "SplineGAN": "steadfit.gan.spline_gan",
    "TraceRegressor": "steadfit.regression.special_cases",
    "TukeyMedian": "steadfit.regression.tukey_median",
    "read_table": "steadfit.tables.frames",
    "regress": "steadfit.regression.formula_regressor",
    "regression_depth": "steadfit.depth.measure",
    "tukey_depth": "steadfit.depth.measure",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'steadfit' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
