#import "../results.typ": *

#let key(panel, name, statistic) = (panel, "frobenius", name, statistic).join("/")
#let worst(panel, ..names) = keys(panel + "/frobenius", names.pos(), "worst_ratio")
#let ours = "robust_covariance"
#let peers = ("mcd", "min_cov_det", "mest", "mmest")

= An extension that needs no tuning <robust-covariance>

This section is ours, and *no theorem stands behind it*: the evidence is the simulations below.

== The estimator

With the ideal discriminator $h = log(dif P slash dif P_theta)$, the generator of the reverse-KL game is at rest when
$mu$ and $Sigma$ are the mean and covariance under the weights $w_i = e^(-h(x_i))$. If $P$ is modelled as a
mixture, those weights are the posterior probabilities of its main part, and the game becomes the EM
algorithm. RobustCovariance is that EM. A row comes from a Gaussian _bulk_, from one of a few Gaussian
_components_ of outliers, or from a background beyond the bulk's edge. In a row of the bulk, a cell may be
missing, or wrong and so treated as missing. Rival fits compete on the log-likelihood less the number
of parameters. With no outliers, the estimate is the sample covariance. There are five ingredients.

/ Edge: Rows are cut off where the tail of their distances holds ten times what a Gaussian's would.
/ Directions: Projection pursuit proposes directions. A component is tried if a histogram along one has
  a valley, which skewed or heavy-tailed data do not show, and if a test that allows for every possible
  choice of rows rejects a single Gaussian.
/ Radii: The same is done for the distance from learned centres.
/ Groups: A small sample shows no valleys. There, rows that share a shift are tested as a group.
/ Rivals: The rows beyond the edge are tried as a component, which follows them inside it. A start from
  the deterministic MCD competes, and so do a start without the far cells, a $t$ for the bulk, and
  monotone maps of skewed columns to normal scores.

#algorithm[RobustCovariance.][
  + Standardise the columns, and set aside any exact linear relation that most rows obey.
  + Run EM from the half of the rows nearest to the median, and from the rival starts.
  + Propose a component, and run EM. Keep it if the objective improves, and if it either overlaps the
    bulk little or is three times as wide; then propose another.
  + Fit long tails or skewed margins, and keep them if they are clearly better.
  + The search runs on a subsample, so end with EM on all rows.
] <covariance-algorithm>

@covariance-algorithm puts them together. A row's p-value comes from Hotelling's distribution with the row's own weight taken out of the fit,
which on clean data, with no row cut, is exact for fitted rows and new ones alike.

== Outliers close to the data

Here $Q$ is a Gaussian cluster at Mahalanobis distance $d$ from the centre, in a random direction,
with $s$ times the spread of the clean rows; $s = 0.3$ unless it is stated.
#for (panel, across) in (distance: [the distances], share: [the values of $epsilon$]) {
  if worst(panel, ours).len() > 0 and worst(panel, ..peers).len() > 0 [
    Over #across of #ref(label("table-" + panel)), the worst ratio to the oracle's error is
    #num(key(panel, ours, "worst_ratio")) for our estimator#if has(key(panel, "rkl_l2", "worst_ratio")) [,
      #num(key(panel, "rkl_l2", "worst_ratio"), places: 1) for the reverse-KL spline GAN,]
    and #span(worst(panel, ..peers), places: 1) for the high-breakdown estimators.
  ]
}
Those look for a compact half of the rows, and a tight cluster makes any half that holds it more
compact.

#for name in ("distance", "share") { if tabled(name) { result-table(name) } }
#for name in ("distance_frobenius", "share_frobenius") { if drawn(name) { panel-figure(name, placement: auto) } }

#if tabled("ablation") [
  @table-ablation adds the ingredients one at a time, in the order above; the last makes the whole.
  #let steps = ("edge_only", "with_directions", "with_radii", "with_groups", ours)
  #if worst("ablation", ..steps).len() == steps.len() [
    Averaged over its scenarios, the ratio to the oracle's error is in turn
    #steps.map(step => num(key("ablation", step, "ratio"))).join(", ", last: " and ").
    The whole estimator's worst ratio is #num(key("ablation", ours, "worst_ratio"), places: 1).
  ]
  #result-table("ablation")
]

#if worst("overlap", ours).len() > 0 [
  == Where it loses

  Outliers that overlap the bulk leave no valley, and the estimator keeps them by design: it cannot
  tell them from data that are merely not Gaussian. In @table-overlap its error reaches
  #num(key("overlap", ours, "worst_ratio"), places: 1) times the oracle's.
  #let rivals = (..peers, "rkl_l2").filter(m => has(key("overlap", m, "mean")))
  #if rivals.len() > 0 [
    #let best = rivals.sorted(key: m => value(key("overlap", m, "mean"))).first()
    Its mean error there, #num(key("overlap", ours, "mean")), is
    #versus(key("overlap", ours, "mean"), key("overlap", best, "mean")) the
    #num(key("overlap", best, "mean")) of #method(best), the best of the others.
  ]

  #result-table("overlap")
]

#if has(..(ours, "mcd").map(name => key("wide", name, "worst"))) [
  MCD's assumption is that the bulk is the most compact half. In @table-wide that is true, as the
  cluster is twice as wide as the bulk, while its near side runs into it. Our estimator's
  largest error there, #num(key("wide", ours, "worst"), places: 1), is
  #versus(key("wide", ours, "worst"), key("wide", "mcd", "worst")) MCD's
  #num(key("wide", "mcd", "worst"), places: 1).

  #result-table("wide")
]

== Real data

The wine data of Forina and colleagues, which come with scikit-learn, hold chemical measurements of
three cultivars. We take the #count("wines/own") wines of the first, and slip in the first
#count("wines/planted") of the third (@figure-wines). At a level of 2.5%,
#(
  ([classical distances flag], "Classical"), ([MinCovDet flags], "MinCovDet"), ([ours flags], "RobustCovariance"),
).map(((who, name)) => [
  #who #count("wines/" + name + "/planted") of the strangers and #count("wines/" + name + "/own") of the
  rest]).join("; ", last: "; and ").

#result-figure("wines", placement: auto)[
  Distances of the wines. Triangles are those of another cultivar, and filled marks are flagged.
]
