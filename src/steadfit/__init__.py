"""Robust statistics for data in which an unknown share of the rows is arbitrarily wrong."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from steadfit.core.inputs import DataWarning as DataWarning
    from steadfit.covariance.estimator import RobustCovariance as RobustCovariance
    from steadfit.depth.estimators import DepthGraphicalModel as DepthGraphicalModel
    from steadfit.depth.estimators import DepthRegressor as DepthRegressor
    from steadfit.depth.measure import regression_depth as regression_depth
    from steadfit.depth.measure import tukey_depth as tukey_depth
    from steadfit.depth.special_cases import FourierRegressor as FourierRegressor
    from steadfit.depth.special_cases import FunctionalRegressor as FunctionalRegressor
    from steadfit.depth.special_cases import TraceRegressor as TraceRegressor
    from steadfit.depth.tukey_median import TukeyMedian as TukeyMedian
    from steadfit.gan.spline_gan import SplineGAN as SplineGAN

__version__ = "0.1.0"

# Loaded on first use: the R and neural environments import this package without scikit-learn.
_HOMES = {
    "DataWarning": "steadfit.core.inputs",
    "DepthGraphicalModel": "steadfit.depth.estimators",
    "DepthRegressor": "steadfit.depth.estimators",
    "FourierRegressor": "steadfit.depth.special_cases",
    "FunctionalRegressor": "steadfit.depth.special_cases",
    "RobustCovariance": "steadfit.covariance.estimator",
    "SplineGAN": "steadfit.gan.spline_gan",
    "TraceRegressor": "steadfit.depth.special_cases",
    "TukeyMedian": "steadfit.depth.tukey_median",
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
