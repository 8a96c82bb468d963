"""MCD with the consistency factor that robustbase had until 2023, which is the one in print.

That factor took every rejected row for the tail of the Gaussian, so outliers inflated it.
"""

from steadfit.methods.r_bridge import r_method

SOURCE = """function(X) {
  fit <- covMcd(X)
  factor <- .MCDcons(ncol(X), mean(fit$raw.weights)) / fit$cnp2[1]
  list(location = fit$center, covariance = factor * fit$cov)
}"""

METHODS = [r_method("mcd_old_factor", "MCD, old factor", SOURCE, ("robustbase",))]
