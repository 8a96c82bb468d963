"""A method in R: rrcov's orthogonalised Gnanadesikan-Kettenring estimator."""

from steadfit.methods.r_bridge import r_method

SOURCE = """function(X) {
  fit <- CovOgk(X)
  list(location = getCenter(fit), covariance = getCov(fit))
}"""

METHODS = [r_method("ogk", "OGK", SOURCE, ("rrcov",), colour="#0072B2")]
