"""Formulas such as ``log(y) ~ bs(x, df=5) + a * b``, as columns to regress.

formulaic expands the terms and codes their interactions. It would also run each factor as Python,
so the factors are worked out in `factors`, which knows only the listed `transforms`.
"""

from steadfit.regression.formula.design import Design as Design
from steadfit.regression.formula.design import Formula as Formula
