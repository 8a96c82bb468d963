#import "../results.typ": *

#let key(panel, name, statistic) = (panel, "coef_squared", name, statistic).join("/")
#let rated(vary) = design.panels.pairs().filter(((name, panel)) => (
  panel.rate != none and panel.vary == vary and has("slope/" + name + "/depth_raw")
))
#let measured(name) = value("slope/" + name + "/depth_raw")

// How many of the problems have the theorem's slope, and what the others have.
#let verdict(vary, margin) = {
  let off = rated(vary).filter(((name, panel)) => calc.abs(measured(name) - panel.rate.slope) > margin)
  [within #margin of the theorem's in #(rated(vary).len() - off.len()) of #rated(vary).len() problems]
  if off.len() > 0 [
    (but #off.map(((name, panel)) => [#fixed(measured(name), 2) for #lower(panel.rate.title)]).join(", "))]
}

= Regression depth <depth>

== The estimators

Now a row is a pair $(x, y)$, with $y = B^top x + "noise"$ in $m$ dimensions. The _depth_ of $B$ is
$ D(B) = min_(U in cal(U)) 1 / n hash {i : chevron.l U^top x_i, y_i - B^top x_i chevron.r >= 0}: $
the share of rows that must be removed before some tilt $U$ improves every residual that is left. The
notion is Rousseeuw and Hubert's @rousseeuw-hubert, and Mizera's for several responses @mizera.
Gao @gao proves that the deepest $B$ has the minimax squared error under contamination: the rate
for clean data, or $epsilon^2$ if that is larger. He does so for seven problems, of which multivariate
regression leaves $B$ free. In sparse, trace, group-sparse and reduced-rank regression, the directions
$cal(U)$ have twice the sparsity or rank of $B$. Nonparametric regression uses the first
$ceil(n^(1 slash (2 alpha + 1)))$ Fourier terms, for smoothness $alpha$. The Gaussian graphical model
is a sparse regression of each variable on the rest; with $s$ neighbours a variable, its bound has
$s epsilon^2$, in the matrix $ell_1$ norm. He gives no algorithm.

== Computing them

One search serves all seven (@depth-algorithm). It replaces the indicator by a hyperbolic tangent of
width $w$, which gives each direction $U$ a smooth depth $D_w (B, U)$. It finds a deep fit, but is no
proof that it is the deepest.

#algorithm[Searching for the deepest fit.][
  + Start $B$ at a median regression, and draw a pool of directions at random.
  + While $w$ and the step length shrink:
    + Move each $U$ down the gradient of $D_w (B, U)$. Now and then, replace the least harmful ones.
    + Move $B$ against a mean of the directions, weighted toward those of least depth.
    + Project $B$ on its structure, and each $U$ on the same structure of twice the size.
  + Return the mean of the last quarter of the path, projected.
] <depth-algorithm>

Maximum depth is inefficient, and biased by rows with leverage, so our default is an MM-estimator
@yohai. Several starts compete on one S-scale @rousseeuw-yohai, in which the rows of a tight clump count
as few: a plane can pass through such a clump at the price of one parameter, which is how a cluster
breaks the plain S-estimator. From the winner, Tukey's bisquare loss is minimised within the problem's
structure, at 95% efficiency, or at 85% where the two fits differ by more than Gaussian noise explains.
For the graph, where every outlier has leverage, the regressions use the rows that RobustCovariance
keeps; the tables list that under the same name. Gao's theorems do not cover these estimators.

#if tabled("slopes") [
  == Rates

  To Gao's seven problems we add plain regression with one response, called _dense_. The error is the
  squared Euclidean one throughout, for the graph too. The predictors and the noise are standard normal.
  Against $n$ the data are clean. Against
  $epsilon$ the wrong responses are ten times too large, as after a _slipped_ decimal point; for the
  graph, which is a chain, the contamination is B. Our estimators are told the sparsity or rank, as is
  least squares except in the graph, and the oracle also knows the clean rows and the support. The peers are lmrob and
  ltsReg @robustbase, sparseLTS @robusthd, median regression @quantreg, and scikit-learn's Huber
  regression and graphical lasso. The regressions among them fit one response at a time.

  @table-slopes gives the slopes.
  #if rated("n").len() > 0 [In $n$, that of maximum depth is #verdict("n", 0.15).]
  #if rated("epsilon").len() > 0 [In $epsilon$ it is #verdict("epsilon", 0.3).]
  A slope in $epsilon$ is flattened wherever the sampling error is not small beside the bias. For our
  MM fit, a slope near zero says that the outliers were all removed.

  #result-table("slopes")
  #if drawn("rates_n") { result-figure("rates_n", placement: auto)[Squared error against $n$ on clean data.] }
  #if drawn("rates_epsilon") { result-figure("rates_epsilon", placement: auto)[Squared error against $epsilon$.] }
]

#let worst(panel, name) = key(panel, name, "worst_ratio")
#if has(worst("leverage", "depth"), worst("leverage", "depth_raw"), worst("leverage", "lmrob")) [
  == Leverage

  In @table-leverage the outliers are a tight cluster at distance $d$ in the predictors and $2d$ off
  the plane. At worst, the squared error is #num(worst("leverage", "depth_raw"), places: 0) times the
  oracle's for maximum depth, #num(worst("leverage", "lmrob"), places: 0) times for lmrob, and
  #num(worst("leverage", "depth"), places: 1) times for our MM fit.
  #if has(worst("leverage", "lts_reg")) [
    The error of ltsReg is #versus(key("leverage", "lts_reg", "mean"), key("leverage", "depth", "mean"))
    our MM fit's.
  ]

  #result-table("leverage")
]

#let joint = range(design.panels.at("joint", default: (cells: ())).cells.len()).map(i => (
  "joint/" + str(i) + "/group", ..("depth_raw", "depth_by_column").map(name => key("joint/" + str(i), name, "mean")),
)).filter(keys => has(..keys))
#if joint.len() > 0 [
  == Jointly, or by column

  Gao notes that fitting $m$ responses one by one costs a factor $m$ in the $epsilon^2$ term, since
  one bad row can spoil them all. In @table-joint every response of a bad row is _shifted_ by the same
  amount. The error of the joint fit is
  #joint.enumerate().map(((i, (group, together, apart))) => [
    #versus(together, apart) #if i == 0 [that of fitting by column] else [it] at #value(group)
    (#num(together) against #num(apart))]).join(",", last: " and").

  #result-table("joint")
]

#if has(..("depth", "depth_raw", "lmrob").map(name => key("noise", name, "mean"))) [
  == Heavy-tailed noise

  Depth uses only the signs of the residuals, and Gao extends his theorems, except the graph's, to
  elliptical noise, which need have no moments. In @table-noise no row
  is contaminated, and the noise is Cauchy or Student's $t$ with three degrees of freedom. Our MM
  fit's mean error, #num(key("noise", "depth", "mean"), places: 3), is
  #versus(key("noise", "depth", "mean"), key("noise", "depth_raw", "mean")) that of maximum depth and
  #versus(key("noise", "depth", "mean"), key("noise", "lmrob", "mean")) that of lmrob.

  #result-table("noise")
]
