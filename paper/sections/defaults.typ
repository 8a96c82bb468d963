#import "../results.typ": *

= The default estimators <defaults>

The estimators of the last sections assume a complete table whose clean rows, the _bulk_, are Gaussian or elliptical, and pay for
their guarantees in efficiency. The three of this section are ours, and _no theorem stands behind them_.
The first two stand on a textbook fit with a known breakdown point, which is always among their candidates, and let
their candidates compete on one stated objective. We give the steps and the constants that decide a
result. Guards for ties, rounding and exact linear relations are described in the manual.

== RobustCovariance

With the ideal discriminator $h = log(dif P slash dif P_theta)$, the reverse-KL generator is at rest when
$mu$ and $Sigma$ are the mean and covariance under the weights $e^(-h(x_i))$. If $P$ is modelled as a
mixture, those weights are proportional to the posterior probabilities of its main part, and the game becomes the EM
algorithm. Our model is
$ f(x) = pi_0 f_0 (x; mu, Sigma) + sum_(k = 1)^K pi_k N(x; mu_k, Sigma_k) + pi_b b(x), quad pi_0 >= 1 slash 2. $
The _bulk_ $f_0$ is Gaussian, or a multivariate $t$. The _components_ hold clusters of outliers. The
_background_ $b$ holds scattered ones: it is even in all directions from the bulk, with a logistic law for the logarithm of the
Mahalanobis distance. In a row of the bulk, each cell may be wrong, at a rate that is fitted for each side of each column.
A wrong cell within six standard deviations has a fitted normal law, and one beyond has a Pareto tail. The
E-step gives up a cell if it is likelier wrong than right, given the rest of its row, and then treats it as missing. Fits compete on
$ log L - (p (p + 3)) / 2 dot n_0 / (n_0 - p - 2) - "the number of other parameters", $
where $n_0$ is the bulk's mass. This is Akaike's criterion, corrected for small samples @bedrick-tsai.

#algorithm[RobustCovariance.][
  + Standardise the columns by median and MAD. Search on 2,000 rows, or on $60 p$ if that is more.
  + Run EM from the half of the rows nearest to the median, and from the half of the deterministic MCD @det-mcd. If
    single cells look wrong, also run it without the cells beyond 2.5 standard deviations.
  + In each E-step, order the rows by their p-values $q_((1)) <= q_((2)) <= dots$ under the bulk, each as if it had been left out. Move the first
    $k$ to the background, where $k$ maximises $k - 10 n_0 q_((k))$ among $q_((k)) < 0.025$, if that maximum is about one row or more.
    The M-step makes up for the variance that this _edge_ cuts off.
  + Propose a component, and run EM. Keep it if the objective improves, and if it either shares at most 17% of its mass with the bulk or is three times
    as wide in some direction. Repeat until no proposal is kept. The proposals are:
    + the rows beyond the edge;
    + rows that a valley parts from the rest, in a histogram along a direction from projection pursuit or of the distances
      from a crowded point. The valley must be below 0.85 times the lower of its two peaks, by at least two standard errors. Tests of the rows' shift and tightness must also reject one
      Gaussian at about 1%, after allowing for all $binom(n, k)$ groups of their size;
    + rows that trail off beyond three standard deviations of a peaked core; and, if $n < 200 + 15 p$, rows that share a shift.
  + Try a $t$ for the bulk, which must gain $2.3 (1 + 500 slash n_0)$ in the objective. Map a column that is clearly skewed or bounded to normal scores, and fit again.
  + Search again for small clusters on eight times as many rows, and end with EM on all rows. Return the mean and the covariance of the bulk's trusted cells. A mapped column is first Winsorised on each side, at 11 times the distance of its sixth farthest cell from the median.
] <covariance-algorithm>

The valley is what sets @covariance-algorithm apart from a plain Gaussian mixture. Skewed and long-tailed data
are not Gaussian either, and a mixture that is chosen by likelihood alone cuts them into pieces; but they have no valleys. With no outliers, the
estimate is the sample covariance.

== DepthRegressor

Maximum depth is inefficient, and any cluster with leverage moves it. So the default regression is an MM-estimator
@yohai with Tukey's bisquare loss $rho$, which is one from a _cut_ onward; a row beyond it is _cut_, and has no weight. It departs from the usual one in its first stage. A plane can pass through a tight
clump at the price of one parameter, and is then paid with a tiny residual for each of the clump's rows, which is how a cluster breaks the
S-estimator @rousseeuw-yohai. We let such rows count as few. Let $a_i$ and $b_i$ be the squared distances from $(x_i, y_i)$, in
whitened coordinates, within which a fifteenth and a quarter of the rows lie. Row $i$ then has the count
$ c_i = min(a_i / "med"(a), (a_i slash b_i) / "med"(a slash b)) slash 0.85^2, quad "kept between 0.003 and 1." $
A few rows whose predictors lie apart from all others are discounted as well, by at most 7% of the total.

#algorithm[The default regression.][
  + On at most 1,000 rows, or 20 for each parameter, define the scale $s$ of a fit with $d$ parameters by
    $sum_i c_i rho(r_i slash 1.548 s) = 1/2 (1 - d slash n) sum_i c_i$.
  + Start from least squares, a median regression, fits to the rows with central predictors, fits without 30% of the rows at one end of a column, and
    fits to random subsets. Give each start two steps of reweighting @fast-s, and the best of them eight more.
  + Keep the fit with the least $sqrt(n) log(s^2) slash 1.93 + ("share of rows cut") slash 0.4$, so that of two fits about as good, the one that keeps more rows wins.
  + On all rows, each counted once, minimise $sum_i rho(r_i slash 3.44 s)$, which has 85% efficiency. If most rows with far predictors are outliers, bound the
    pull of the others among them. Take back a cut row whose studentised residual is ordinary.
  + Model the logarithm of the noise's variance by linear and quadratic terms in the normal scores of the fitted value and the predictors. A term enters while its
    score statistic exceeds $max(log n, 7.9) + 2 log(p + 1)$. Fit again with these variances.
  + Move to the cut at $4.685 s$, which has 95% efficiency, unless Hausman's test @hausman at 5% says that this moves the fit more than Gaussian noise would.
] <regression-algorithm>

In @regression-algorithm, several responses share one weight, by the Mahalanobis distance of their residuals. A sparsity or a rank is
kept in each step of least squares, and can be chosen by penalised likelihood on the rows that are kept. Standard errors
are sandwich estimates. For a graphical model, where every outlier has leverage, the neighbours of each variable are chosen in the bulk of RobustCovariance.

== OutlierDetector

On a real table the most compact half of the rows is often one subgroup, and a high-breakdown fit then flags all the others. Screening therefore takes
errors to be rare, at most an eighth of the rows, and assumes little about the rest (@screening-algorithm).

#algorithm[Screening a table.][
  + Part the rows into groups: by a column of text whose levels the numbers tell apart, and at deep valleys that leave an eighth of the rows on each side.
    A smaller clump beyond a valley is left out of the fit if it lies four standard deviations from a rest that passes for Gaussian.
  + In each group, take three views of the columns. Normal scores tame any shape, the columns' own units keep a sum, and logarithms keep a product.
  + In each view $v$, fit a multivariate $t$ with 16 degrees of freedom to all but the farthest 5% of the rows. Let $r_(i j v)$ be the residual of
    cell $(i, j)$ given the rest of its row, scaled so that its 95% range is a Gaussian's.
  + The evidence against a cell is $sum_v w_(j v) dot 2.5 log(1 + r_(i j v)^2 slash 2)$. The weights of a column add up to one, and each is proportional to the square of the column's spread
    over that of its residuals, in that view. A code such as $-99$, or more decimals than the column has, adds to the evidence.
  + The evidence against a whole row is its Mahalanobis distance, times its distance from the nearest of up to 16 $k$-means.
  + Turn the worst cell's and the row's evidence into p-values by the table's own quantiles up to 95%, with an exponential tail beyond. Combine the two by a smooth maximum, and calibrate that
    in the same way.
] <screening-algorithm>
