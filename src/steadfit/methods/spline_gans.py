"""Wang and Tan's estimators: the six that they ran, and the forms that their theory covers."""

from functools import partial
from typing import Any

from steadfit.data.sample import Parameters, Sample
from steadfit.gan.spline_gan import SplineGAN
from steadfit.methods import Method

LOSSES = {"hinge": ("Hinge", "#56B4E9"), "js": ("JS", "#0072B2"), "rkl": ("rKL", "#332288")}
PENALTIES = ("l1", "l2")
# name: label, loss, generator. All of these shift the data, but do not whiten it.
FORMS = {
    "hinge_location": ("Hinge, not whitened", "hinge", "minimax"),
    "js_location": ("JS, not whitened", "js", "minimax"),
    "rkl_location": ("rKL, not whitened", "rkl", "minimax"),
    "log_d": ("log D trick", "js", "log_d"),
    "calibrated_rkl": ("Calibrated rKL", "js", "linear"),
    "geometric": ("Geometric GAN", "hinge", "linear"),
}


def fit(sample: Sample, seed: int, **options: Any) -> Parameters:
    model = SplineGAN(random_state=seed, **options).fit(sample.X)
    return {"location": model.location_, "covariance": model.covariance_}


def _method(name: str, label: str, loss: str, penalty: str, **form: Any) -> Method:
    return Method(
        f"{name}_{penalty}",
        f"{label} ({penalty.upper()})",
        partial(fit, loss=loss, penalty=penalty, **form),
        colour=LOSSES[loss][1],
        family="Adversarial",
        settings=("solver",),
    )


METHODS = [
    _method(loss, f"{label} GAN", loss, penalty)
    for penalty in PENALTIES
    for loss, (label, _) in LOSSES.items()
] + [
    _method(name, label, loss, penalty, whitening="location", generator=generator)
    for penalty in PENALTIES
    for name, (label, loss, generator) in FORMS.items()
]
