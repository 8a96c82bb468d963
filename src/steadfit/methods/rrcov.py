"""rrcov's high-breakdown estimators, each with its defaults."""

from steadfit.methods.r_bridge import r_method

SOURCE = """function(X, ...) {{
  fit <- {function}(X, ...)
  list(location = getCenter(fit), covariance = getCov(fit))
}}"""

METHODS = [
    r_method(
        name,
        label,
        SOURCE.format(function=function),
        ("rrcov",),
        colour=colour,
        family="High breakdown",
    )
    for name, label, function, colour in [
        ("mve", "MVE", "CovMve", "#DDCC77"),
        ("mcd", "MCD", "CovMcd", "#E69F00"),
        ("sest", "Sest", "CovSest", "#999933"),
        ("mest", "Mest", "CovMest", "#009E73"),
        ("mmest", "MMest", "CovMMest", "#117733"),
    ]
]
