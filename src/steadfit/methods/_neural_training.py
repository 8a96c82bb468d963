"""Training the neural JS-GAN in JAX.

The generator is x = location + z·root for standard normal z. The discriminator has layers of
p, 2p, ⌊p/2⌋ and 1 units, with a leaky ReLU and then a sigmoid between them.
"""

from functools import partial
from itertools import pairwise
from typing import Any

import jax
import numpy as np

from steadfit.methods import untimed

BATCHES = 10
CRITIC_STEPS, GENERATOR_STEPS = 12, 3
CRITIC_RATE, GENERATOR_RATE = 0.025, 0.1
DECAY, DECAY_AFTER, AVERAGED = 0.2, 200 / 450, 25 / 450  # the last two are shares of the training
FIRST_LAYER_SD = 0.0025
NOISE_ROWS = 2**18  # fake batches are windows on one long draw: fresh ones took half the time

Tree = Any  # nested tuples of arrays


def _new_critic(p: int, rng: np.random.Generator) -> Tree:
    shapes = list(pairwise([p, 2 * p, max(p // 2, 1), 1]))
    sds = [FIRST_LAYER_SD, *(np.sqrt(2 / sum(shape)) for shape in shapes[1:])]  # Xavier
    return [(rng.normal(0, sd, s), np.zeros(s[1])) for sd, s in zip(sds, shapes, strict=True)]


def _logit(critic: Tree, x: jax.Array) -> jax.Array:
    (w1, b1), (w2, b2), (w3, b3) = critic
    return jax.nn.sigmoid(jax.nn.leaky_relu(x @ w1 + b1, 0.2) @ w2 + b2) @ w3 + b3


def _fake_loss(critic: Tree, generator: Tree, noise: jax.Array) -> jax.Array:
    location, root = generator
    return jax.nn.softplus(_logit(critic, location + noise @ root)).mean()


def _critic_loss(critic: Tree, generator: Tree, real: jax.Array, noise: jax.Array) -> jax.Array:
    return jax.nn.softplus(-_logit(critic, real)).mean() + _fake_loss(critic, generator, noise)


def _moved(parameters: Tree, gradient: Tree, rate: Any) -> Tree:
    return jax.tree.map(lambda value, slope: value + rate * slope, parameters, gradient)


def _round(batches: jax.Array, noise: jax.Array, players: Tree, plan: Tree) -> tuple[Tree, Tree]:
    critic, generator = players
    order, windows, rate = plan
    window = partial(jax.lax.dynamic_slice_in_dim, noise, slice_size=batches.shape[1])

    def critic_step(critic: Tree, at: Tree) -> tuple[Tree, None]:
        gradient = jax.grad(_critic_loss)(critic, generator, batches[at[0]], window(at[1]))
        return _moved(critic, gradient, -CRITIC_RATE), None

    critic, _ = jax.lax.scan(critic_step, critic, (order, windows[:CRITIC_STEPS]))

    def generator_step(generator: Tree, at: jax.Array) -> tuple[Tree, None]:
        gradient = jax.grad(_fake_loss, argnums=1)(critic, generator, window(at))
        return _moved(generator, gradient, rate), None

    generator, _ = jax.lax.scan(generator_step, generator, windows[CRITIC_STEPS:])
    return (critic, generator), generator


@jax.jit
def _play(batches: jax.Array, noise: jax.Array, players: Tree, plan: Tree) -> Tree:
    return jax.lax.scan(partial(_round, batches, noise), players, plan)[1]


def train(
    X: np.ndarray, location: np.ndarray, root: np.ndarray, epochs: int, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """The generator's location and root, averaged over the end of the training."""
    rng, size, p = np.random.default_rng(seed), len(X) // BATCHES, X.shape[1]
    # A round spans epochs: with the count restarted in each, the generator would never move.
    rounds = epochs * BATCHES // CRITIC_STEPS
    plan = (
        np.arange(rounds * CRITIC_STEPS).reshape(rounds, -1) % BATCHES,
        rng.integers(NOISE_ROWS - size, size=(rounds, CRITIC_STEPS + GENERATOR_STEPS)),
        GENERATOR_RATE * DECAY ** (np.arange(rounds) / rounds // DECAY_AFTER),
    )
    batches = rng.permutation(X)[: size * BATCHES].reshape(BATCHES, size, p)
    noise = rng.standard_normal((NOISE_ROWS, p), np.float32)
    arguments = batches, noise, (_new_critic(p, rng), (location, root)), plan
    with untimed():
        play = _play.lower(*arguments).compile()
    path = play(*arguments)
    locations, roots = (np.asarray(part, float)[int(rounds * (1 - AVERAGED)) :] for part in path)
    return locations.mean(axis=0), roots.mean(axis=0)
