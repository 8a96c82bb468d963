"""What the slopes may be: anything, sparse by rows, or of low rank.

Slopes have shape (p, m), with any leading axes for a batch. The same structure, twice as large,
holds the directions over which the depth is the least.
"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy.special import chdtri

from steadfit.core.linalg import pseudo_inverse, squares
from steadfit.core.options import check_number


def _least_squares(x: np.ndarray, y: np.ndarray, start: np.ndarray) -> np.ndarray:
    """What these rows can't determine, such as a dummy that none of them has, stays as it was."""
    return start + pseudo_inverse(x @ x.T) @ (x @ (y - start.T @ x).T)


@dataclass(frozen=True)
class Dense:
    uses_every_predictor: ClassVar[bool] = True
    """Each is free of the others, so they can be whitened with the structure intact."""
    shares_scale: ClassVar[bool] = False
    """Whether even scaling the predictors apart would break the structure."""

    def freedom(self, p: int, m: int) -> float:
        """The number of parameters, with what it costs to choose among them."""
        return p * m

    def parameters(self, p: int, m: int) -> float:
        return self.freedom(p, m)

    def penalty(self, p: int, m: int) -> float:
        """On the scale of twice the log-likelihood: more than noise alone is likely to gain."""
        return 2.5 * self.freedom(p, m)

    def project(self, slopes: np.ndarray, times: int = 1) -> np.ndarray:
        return slopes

    def restricts_directions(self, p: int, m: int) -> bool:
        return False

    def solve(self, x: np.ndarray, y: np.ndarray, start: np.ndarray) -> np.ndarray:
        """Least squares within the structure, with no intercept."""
        return _least_squares(x, y, start)

    def view(self, x: np.ndarray, slopes: np.ndarray) -> np.ndarray:
        """The coordinates in which a row can have leverage on a fit like this one."""
        return x

    def view_needs_slopes(self, p: int, n: int) -> bool:
        return False


@dataclass(frozen=True)
class Sparse(Dense):
    size: int
    """At most this many predictors, the same for all responses."""
    uses_every_predictor: ClassVar[bool] = False

    def freedom(self, p: int, m: int) -> float:
        return self.size * (m + np.log(p / max(self.size, 1)))

    def parameters(self, p: int, m: int) -> float:
        return self.size * m

    def penalty(self, p: int, m: int) -> float:
        return self.prices(self.size, p, m).sum()

    @staticmethod
    def prices(size: int, p: int, m: int) -> np.ndarray:
        """Of each predictor in turn. The more are known to matter, the less the next must show."""
        return chdtri(m, np.minimum(0.001 * np.arange(1, size + 1) ** 1.5 / p, 0.05))

    def project(self, slopes: np.ndarray, times: int = 1) -> np.ndarray:
        if (size := times * self.size) >= slopes.shape[-2] or size == 0:
            return slopes * (size > 0)
        length = (slopes * slopes).sum(axis=-1, keepdims=True)
        return slopes * (length >= np.partition(length, -size, axis=-2)[..., [-size], :])

    def restricts_directions(self, p: int, m: int) -> bool:
        return 2 * self.size < p

    def _prune(self, x: np.ndarray, y: np.ndarray, pool: np.ndarray) -> np.ndarray:
        """Backward elimination, from ``pool`` down to the size."""
        gram = x[pool] @ x[pool].T
        inverse = np.linalg.inv(gram + 1e-10 * np.diag(gram.diagonal() + 1e-10))
        slopes, kept = inverse @ (x[pool] @ y.T), np.ones(len(pool), bool)
        for _ in range(len(pool) - self.size):
            harm = (slopes[kept] ** 2).sum(axis=1) / inverse.diagonal()[kept]
            j = np.flatnonzero(kept)[harm.argmin()]
            column, kept[j] = inverse[:, [j]] / inverse[j, j], False
            slopes, inverse = slopes - column * slopes[j], inverse - column * inverse[j]
        return pool[kept]

    def solve(self, x: np.ndarray, y: np.ndarray, start: np.ndarray) -> np.ndarray:
        """Add the predictors that the residuals call for, prune, and repeat."""
        slopes, used = start, np.flatnonzero(start.any(axis=1))
        lengths = squares(x.T) + 1e-300
        for _ in range(8):
            pull = squares((y - slopes[used].T @ x[used]) @ x.T) / lengths
            pull[used] = -1
            before, wanted = used, np.argsort(-pull)[: self.size]
            used = self._prune(x, y, np.union1d(used, wanted))
            slopes = np.zeros_like(start)
            slopes[used] = _least_squares(x[used], y, start[used])
            if np.array_equal(used, before):
                break
        return slopes

    def view(self, x: np.ndarray, slopes: np.ndarray) -> np.ndarray:
        return x[slopes.any(axis=1)]

    def view_needs_slopes(self, p: int, n: int) -> bool:
        return True


@dataclass(frozen=True)
class LowRank(Dense):
    size: int
    """The most that the rank of the p by m slopes may be."""

    def _shape(self, p: int, m: int) -> tuple[int, int]:
        return p, m

    def freedom(self, p: int, m: int) -> float:
        return self.size * (sum(self._shape(p, m)) - self.size)

    def project(self, slopes: np.ndarray, times: int = 1) -> np.ndarray:
        matrices = slopes.reshape(*slopes.shape[:-2], *self._shape(*slopes.shape[-2:]))
        right = _leading(matrices.mT @ matrices, times * self.size)
        return (matrices @ right @ right.mT).reshape(slopes.shape)

    def restricts_directions(self, p: int, m: int) -> bool:
        return 2 * self.size < min(self._shape(p, m))

    def solve(self, x: np.ndarray, y: np.ndarray, start: np.ndarray) -> np.ndarray:
        slopes = _least_squares(x, y, start)
        right = _leading(slopes.T @ (x @ x.T) @ slopes, self.size)
        return slopes @ right @ right.T


@dataclass(frozen=True)
class Trace(LowRank):
    """One response, whose slopes form a matrix of low rank."""

    shape: tuple[int, int]
    uses_every_predictor: ClassVar[bool] = False
    shares_scale: ClassVar[bool] = True

    def _shape(self, p: int, m: int) -> tuple[int, int]:
        return self.shape

    def solve(self, x: np.ndarray, y: np.ndarray, start: np.ndarray) -> np.ndarray:
        """Alternating least squares: with one factor held, the model is linear in the other."""
        matrices, slopes = x.reshape(*self.shape, -1), start.reshape(self.shape)
        if not self.size:
            return 0 * start
        if np.linalg.matrix_rank(slopes) < self.size:
            slopes = slopes + ((y - start.T @ x) @ x.T).reshape(self.shape) / (
                squares(x.T).mean() + 1e-300
            )
        losses = [np.inf]
        while len(losses) < 3 or (len(losses) < 60 and losses[-1] < (1 - 1e-5) * losses[-3]):
            right = _leading(slopes.T @ slopes, self.size)
            design = (right.T @ matrices).reshape(-1, x.shape[1])
            left = _least_squares(design, y, (slopes @ right).reshape(-1, 1))
            losses.append(((y - left.T @ design) ** 2).sum())
            slopes, matrices = right @ left.reshape(-1, self.size).T, matrices.swapaxes(0, 1)
        return (slopes if len(losses) % 2 else slopes.T).reshape(-1, 1)

    def view(self, x: np.ndarray, slopes: np.ndarray) -> np.ndarray:
        return slopes.T @ x if self.view_needs_slopes(*x.shape) else x

    def view_needs_slopes(self, p: int, n: int) -> bool:
        return n <= 5 * p


def _leading(grams: np.ndarray, count: int) -> np.ndarray:
    return np.linalg.eigh(grams)[1][..., max(grams.shape[-1] - count, 0) :]


def structure_for(
    p: int, m: int, sparsity: int | None, rank: int | None, shape: tuple[int, ...] = ()
) -> Dense:
    if sparsity is not None and rank is not None:
        raise ValueError("Give sparsity or rank, not both.")
    if sparsity is not None:
        check_number("sparsity", sparsity, integer=True)
        return Sparse(min(sparsity, p))
    if rank is None:
        return Dense()
    check_number("rank", rank, integer=True)
    if len(shape) == 2:
        return Trace(min(rank, *shape), (shape[0], shape[1]))
    return LowRank(min(rank, p, m))
