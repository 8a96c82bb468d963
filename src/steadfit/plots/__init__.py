"""The report's plots. Each takes a fitted model and its data, draws on ``ax``, and returns it.

``flagged`` marks the rows to show as outliers; by default they are the model's. Of a large table, a
few thousand rows are drawn.
"""

from steadfit.plots._covariance import chi_square_qq, direction, distances, graph, pair
from steadfit.plots._regression import coefficients, outlier_map, residual_qq, residuals
from steadfit.plots._screening import cell_map, groups, scores, scree

__all__ = [
    "cell_map",
    "chi_square_qq",
    "coefficients",
    "direction",
    "distances",
    "graph",
    "groups",
    "outlier_map",
    "pair",
    "residual_qq",
    "residuals",
    "scores",
    "scree",
]
