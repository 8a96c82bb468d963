"""What a user should know of a fit, in sentences."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from steadfit.core.wording import counted, listed
from steadfit.regression import tuning
from steadfit.regression.equation import Equation
from steadfit.regression.inference import Sandwich
from steadfit.regression.mm import Estimate


@dataclass(frozen=True)
class Findings:
    estimate: Estimate
    inference: Sandwich | None
    equation: Equation
    alternative: np.ndarray | None
    Y: np.ndarray
    used: np.ndarray
    complete: np.ndarray

    def warnings(self) -> Iterator[str]:
        names = np.array(self.equation.names, object)
        for name in names[~self.used]:
            yield f"Column {name} is constant or follows from earlier ones, so it is not estimable."
        yield from self._of_responses()
        yield from self._of_slopes(names[self.used])
        yield from self._of_rival()
        if not self.estimate.fit.converged:
            yield f"The fit had not settled after {tuning.MOST_STEPS} steps."

    def _of_responses(self) -> Iterator[str]:
        if self.estimate.fit.scatter.is_exact.any():
            yield "Most or all rows fit exactly. Any row that does not is flagged."
        for k in np.flatnonzero(self.estimate.has_floor):
            values, repeats = np.unique(self.Y[:, k], return_counts=True)
            value, share = values[repeats.argmax()], repeats.max() / len(self.Y)
            yield (
                f"The response {self.equation.responses[k]} is {value:g} in {share:.0%} of the "
                "rows. The fit describes its mean, only gross errors are flagged, and prediction "
                "intervals are rough. A model for censored or binary responses may suit it better."
            )

    def _of_slopes(self, names: np.ndarray) -> Iterator[str]:
        if self.inference is None or self.estimate.fit.scatter.is_exact.all():
            return
        numbers, by_rows = np.flatnonzero(self.complete) + 1, dict[str, list[str]]()
        for j, rows in self.inference.lone_rows.items():
            which = f"row{'s' * (len(rows) > 1)} {listed(list(map(str, numbers[rows])))}"
            by_rows.setdefault(which, []).append(names[j])
        for which, slopes in by_rows.items():
            what = "slopes of {} rest" if len(slopes) > 1 else "slope of {} rests"
            yield f"The {what.format(listed(slopes))} on {which} (from 1), which nothing checks."
        for name in names[np.isinf(self.inference.errors.standard[1:, 0])]:
            yield f"The rows that were kept don't determine the slope of {name}."

    def _of_rival(self) -> Iterator[str]:
        fit, rival, ours = self.estimate.fit, self.estimate.rival, self.equation.coef
        if rival is None or self.alternative is None:
            return
        units = self.equation.errors.standard if self.equation.errors else np.abs(ours).max(axis=0)
        gaps = np.nan_to_num(np.abs(self.alternative - ours) / (units + 1e-300))
        j, k = np.unravel_index(gaps.argmax(), gaps.shape)
        theirs, own = rival.weights < tuning.CUT_WEIGHT, fit.weights < tuning.CUT_WEIGHT
        what = f"slope of {self.equation.terms[j]}" if j else "intercept"
        how = "about" if rival.weights.sum() <= fit.weights.sum() else "nearly"
        dropped = counted(int((theirs & ~own).sum()), "row")
        yield (
            f"Another fit is {how} as good. It leaves out {dropped} "
            f"that this one keeps, and keeps {(own & ~theirs).sum():,} that this one leaves out. "
            f"Its {what} is {self.alternative[j, k]:.4g}, against {ours[j, k]:.4g} here. "
            "The table may mix two relations."
        )

    def remarks(self) -> Iterator[str]:
        """What is no fault of the data, and so no warning."""
        if terms := self.equation.trend.terms:
            fitted = [f"the fitted {name}" for name in self.equation.responses]
            fitted = ["the fitted value"] if len(fitted) == 1 else fitted
            causes = [[*fitted, *self.equation.names][term.variable] for term in terms]
            low, high = np.sqrt(
                np.quantile(self.estimate.fit.trend, [0.05, 0.95], method="nearest")
            )
            if high < 1.5 * low:  # the trend is in few rows
                low, high = np.sqrt([self.estimate.fit.trend.min(), self.estimate.fit.trend.max()])
            scale = self.equation.scale[0]
            yield (
                f"The noise changes with {listed(causes)}. For {self.equation.responses[0]}, its "
                f"sd runs from {low * scale:.3g} to {high * scale:.3g}. Weights, flags and "
                "intervals allow for that."
            )
