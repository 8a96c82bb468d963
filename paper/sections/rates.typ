#import "../results.typ": *

// A measured exponent, with the theorem's in brackets.
#let cell(..parts) = {
  let key = ("claim", ..parts.pos()).join("/")
  if not has(key) { return [–] }
  [#num(key)#if value(key + "/verdict") == "not shown" [†] (#num(key + "/rate"))]
}
#let ends(name, varied) = ("least", "most").map(end => ("claims", name, varied, end).join("/"))
#let between(low, high) = [#fixed(low, 2) to #fixed(high, 2)]

= What we measured of the theorems <rates>

== How an exponent is measured

Each estimator is run in the form, and scored in the norm, that its theorem covers. We vary one quantity
over at least four values that span a factor of eight or more, and fit a line to the logarithm of the mean error.
The theorem's exponent is the slope of its own term over the same values, so that $sqrt(log p)$ has one too.
Against $epsilon$ we take the worst of a grid of contaminations, and first subtract the squared error on clean data.
For the GANs that grid has clusters at several distances. For the regressions it has clusters with leverage, that is with unusual predictors,
which pull in a direction that the sparsity or the rank allows. The predictors are correlated, and where
they outnumber the rows, the signal is so weak that it can barely be found. To save time, the hinge GANs' inner solver stops at a
tolerance of 0.02 and not the default 0.003.

Not every symbol of a rate is varied. We vary the dimensions on clean data only, which leaves out the factors $sqrt(p)$, $s$ and $r$ that
some bounds have on their term in $epsilon$. Nor do we vary $p$ in Theorem 3.3, $m$ in Theorem 4.2, or any dimension in the propositions.

Most rates are upper bounds. We call one _not shown_, meaning that our run does not confirm it, if the measured exponent is on the wrong side of it by more
than two standard errors, and say that it has _room to spare_ if it is on the right side by more than that and by
more than 0.1. Where a curve comes from quadrature, the standard error gives way to the most by which its slope varies.
#finding(..("count", "met", "room to spare", "not shown", "largest_se").map(name => "claims/all/" + name),
  holds: (all, met, spare, unshown, se) => se <= 0.1,
  (all, met, spare, unshown, se) => [
    Of #all exponents, none with a standard error above 0.1, #met are met, #spare more have room to spare, and #unshown
    are not shown (@figure-claims).
  ])

#if drawn("claims") {
  result-figure("claims", placement: auto)[
    Every measured exponent against its theorem's, with bars of two standard errors. Those in $n$ are negative.
  ]
}

== Wang and Tan's rates

#finding(..ends("Total variation", "epsilon"), ..ends("other divergences", "epsilon"),
  holds: (a, b, c, d) => 0.95 < a and b < 1.1 and c > 0.7,
  (a, b, c, d) => [
    Theorem 1 needs no simulation. By quadrature in one dimension, against the worst of a grid of normal
    contaminations, the biases of the mean and the variance grow with exponents of #between(a, b) under total variation, and
    of #between(c, d) under reverse KL, JS, squared Hellinger and reverse $chi^2$. So no contamination of this grid comes near the bound of $sqrt(epsilon)$.
  ])
#finding(..ends("gan_n", "n"), holds: (low, high) => -0.62 < low and high < -0.38, (low, high) => [
  In samples, all ten GANs converge at about $n^(-1 slash 2)$, with exponents of #between(low, high) (@table-gan-rates).
])
#finding(..("location", "scatter").map(part => ends("hinge", part) + ends("logit", part)).flatten(),
  holds: (a, b, c, d, e, f, g, h) => calc.min(a, c) > 0.85 and e > 0.9 and 0.5 < g and h < e,
  (a, b, c, d, e, f, g, h) => [
    In $epsilon$, the error of $mu$ grows about linearly for all of them, with exponents of #between(calc.min(a, c), calc.max(b, d)). That of $Sigma$ has exponents of
    #between(e, f) for the hinge GANs and #between(g, h) for the logit GANs. So the logit GANs stay within $sqrt(epsilon)$, and the hinge has the
    advantage at small $epsilon$ that the theorems give it (@figure-worst_cases).
  ])

#if has("claims/wang-tan/count") {
  let row(result, label, name, penalty) = {
    let norms = if penalty == "l1" { ("location_max", "max") } else { ("location_l2", "frobenius_per_column") }
    let cells = for source in ("gan_n", "gan_p", "gan_epsilon") { norms.map(norm => cell(source, name + "_" + penalty, norm)) }
    (result, [#label, #upper(penalty)], ..cells)
  }
  plain-table(
    "gan-rates",
    [The measured exponents of the spline GANs, with the theorem's in brackets. A dagger marks one that is not shown.],
    ([Result], [GAN], $mu "in" n$, $Sigma "in" n$, $mu "in" p$, $Sigma "in" p$, $mu "in" epsilon$, $Sigma "in" epsilon$),
    (
      row([Theorem 2], [JS], "js_location", "l1"), row([], [Reverse KL], "rkl_location", "l1"),
      row([Theorem 3], [JS], "js_location", "l2"), row([], [Reverse KL], "rkl_location", "l2"),
      row([Theorem 4], [Hinge], "hinge_location", "l1"), row([Theorem 5], [Hinge], "hinge_location", "l2"),
      row([Corollary 1], [Calibrated], "calibrated_rkl", "l1"), row([], [Calibrated], "calibrated_rkl", "l2"),
      row([], [Geometric], "geometric", "l1"), row([], [Geometric], "geometric", "l2"),
    ),
    text-columns: 2,
  )
}

#finding(..("gan_p", "gan_penalty").map(source => "claim/" + source + "/calibrated_rkl_l2/frobenius_per_column"), "claims/gan_penalty/not shown",
  holds: (published, larger, unshown) => published > 0.65 and larger < 0.62,
  (published, larger, unshown) => [
    The logit GANs with an L2 penalty, and the calibrated one with L1, lose accuracy faster with $p$ than their bounds. At $p = 16$ their discriminator has more
    coefficients than our 2,000 rows, and the published $lambda_0$ no longer keeps it from fitting noise; the theorem asks for one that is large enough. With a
    penalty five to twelve times as large, the worst of these exponents falls from #fixed(published, 2) to #fixed(larger, 2).
  ])

#if drawn("worst_cases") and has("claims/wang-tan/count") {
  result-figure("worst_cases", placement: auto)[
    The error against $epsilon$, under whichever contamination of a grid is worst for each method. On the left, the L1 GANs of the
    theorems with $n = 8000$ and $p = 2$. On the right, a regression with $n = 2000$ and $p = 3$ under twelve clusters with leverage.
  ]
}

== Gao's rates

#finding(..ends("convergence", "n"), holds: (low, high) => -0.6 < low and high < -0.4, (low, high) => [
  Under Gaussian noise the population depth is $EE Phi(-norm((B - B^*)^top x))$. In the six propositions'
  problems, its largest gap from the empirical depth, over a few $B$, falls with exponents of #between(low, high).
])
#finding("claims/gao/count", "claims/gao/not shown", holds: (all, unshown) => unshown < all / 6, (all, unshown) => [
  The fits that our search finds have the proved rates in $n$, in $epsilon$ and in the size of the structure (@table-depth-rates); of the #all exponents
  for Gao's results, #unshown are not shown. The table has one loss for most problems, and the supplement has them all. Theorems 2.1 and 3.4 are lower bounds. For those we work out by quadrature how far apart two parameters can be whose contaminated laws
  coincide, and the factor $s$ of Theorem 3.4 then follows in closed form. An exponent above 2 in $epsilon$ is no gain on the lower bound: the bias curves upward on its way
  to breakdown.
])

#if has("claims/gao/count") {
  let row(result, label, problem, norm, others: (), name: "depth_raw", case: ()) = {
    let found = others.map(((source, symbol)) => [#symbol: #cell(problem + "_" + source, name, norm)])
    (result, label, cell(problem + "_n", name, norm, ..case), cell(problem + "_epsilon", name, norm), found.join([; ]))
  }
  let (p, s, r, m) = (("p", $p$), ("s", $s$), ("r", $r$), ("m", $m$))
  let smooth(alpha) = cell("fourier_n", "depth_raw", "series_squared", "α = " + alpha)
  plain-table(
    "depth-rates",
    [The measured exponents of maximum depth, with the theorem's in brackets. The loss is the squared error of
      prediction unless it is named. A dagger marks an exponent that is not shown.],
    ([Theorem], [Problem], [In $n$], [In $epsilon$], [In the structure]),
    (
      ([3.1], [Smoothness $1 slash 2$], cell("fourier_rough", "depth_raw", "series_squared"), [], []),
      ([], [Smoothness 1], smooth("1"), [], []),
      ([], [Smoothness 2], smooth("2"), cell("fourier_epsilon", "depth_raw", "series_squared"), []),
      ([], [Smoothness 4], smooth("4"), [], []),
      row([3.2], [Sparse], "sparse", "prediction_squared", others: (s, p)),
      row([], [Sparse, $ell_1$], "sparse", "l1_squared", others: (s, p)),
      row([3.3], [Graph, matrix $ell_1$], "graph", "matrix_l1_squared", others: (s,)),
      row([3.5], [Trace], "trace", "prediction_squared", others: (r, p)),
      row([], [Trace, nuclear], "trace", "nuclear_squared", others: (r, p)),
      row([4.1], [Multivariate], "multivariate", "prediction_squared", others: (p, m)),
      row([], [Functional], "functional", "slopes_squared"),
      row([], [Tukey's median, not squared], "tukey", "location_l2", others: (p,), name: "tukey_median"),
      row([4.2], [Group-sparse], "group", "prediction_squared", others: (s, p)),
      row([4.3], [Reduced-rank], "rank", "prediction_squared", others: (r, p, m)),
      row([], [Reduced-rank, nuclear], "rank", "nuclear_squared", others: (r, p, m)),
      row([5.1], [Cauchy noise], "elliptical", "prediction_squared"),
    ),
    text-columns: 5,
  )
}

#finding("claims/gao/not shown", "claims/gao/like the oracle", holds: (unshown, alike) => alike > 0, (unshown, alike) => [
  Of the #unshown exponents that are not shown, #alike are within two standard errors of the oracle's on the same samples.
  The oracle searches for nothing, so these come from the sizes that we simulate: the number of Fourier terms moves in steps,
  for one, and the predictors' least eigenvalue falls as they grow in number. The file `claims.csv` gives the cause of each.
])

#finding(..("n = 1000", "n = 8000").map(case => "claim/joint_m/depth_raw/coef_squared/" + case), "claim/joint_m/depth_by_column/coef_squared/n = 8000", "joint_bias/limit",
  holds: (small, large, apart, limit) => 0 < large and large < small and apart > 0.9,
  (small, large, apart, limit) => [
    Theorem 4.1 has no $m$ in its $epsilon^2$, whereas fitting the responses one by one costs a factor $m$. When a fifth of the rows have
    all their responses shifted, the fit by columns has the exponent #fixed(apart, 2) in $m$. That of the joint fit is not zero but
    #fixed(small, 2) at $n = 1000$ and #fixed(large, 2) at $n = 8000$ (@figure-joint). Two things add up here, and neither is the search. The term
    $p m slash n$ grows, which more rows cure. And the population bias itself rises to a limit. With several
    responses, a small turn of the direction $U$ puts all outliers on its other side, so that they add nothing to the depth. The turn that
    is needed shrinks as the outliers move away with $m$. So the squared bias climbs from that of a median, #num("joint_bias/1.0"), toward
    $Phi^(-1)((1 + epsilon) slash (2 - 2 epsilon))^2 = #fixed(limit, 2)$. With two responses, fitting by column is in fact the better of the two.
  ])

#if drawn("joint") and "joint_m" in design.panels {
  result-figure("joint", placement: auto)[
    The squared error of maximum depth against the number of responses, when a fifth of the rows have each response shifted by ten standard deviations.
  ]
}
