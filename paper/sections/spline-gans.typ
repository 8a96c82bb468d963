#import "../results.typ": *

= Spline GANs <spline-gans>

== The estimators and their theorems

One way to estimate $theta$ is to make a divergence between $P$ and $P_theta$ as small as possible, and the choice
of divergence decides whether that is robust. Kullback–Leibler (KL) divergence, which is maximum
likelihood, follows the contamination wherever it goes. Reverse KL, Jensen–Shannon (JS) and total
variation charge little for data where the model has no mass, and let go of it. Wang and Tan's _Theorem 1_
bounds the bias of such an estimate of a Gaussian's $mu$ and $Sigma$, for any $Q$, by a multiple of $epsilon$ for
total variation, and of $sqrt(epsilon)$ for a class of divergences that includes the other two.

A divergence cannot be computed from a sample, but it can be bounded from below by how well a function
$h$, the discriminator, tells the data from the model. With $EE_n$ for the mean over the data and $EE_theta$ for that
over $N(mu, Sigma)$, the bounds for reverse KL, JS and twice the total variation are
$
  K_"rKL" & = 1 - EE_n e^(-h) - EE_theta h, \
  K_"JS" & = log 4 - EE_n log(1 + e^(-h)) - EE_theta log(1 + e^h), \
  K_"hinge" & = EE_n min(1, h) + EE_theta min(1, -h).
$
The first two are called _logit_ GANs. The discriminator is a spline with all pairwise products,
$ h_gamma (x) = gamma_0 + gamma_1^top phi(z) + gamma_2^top (phi(z) times.o phi(z)), $
where $phi$ applies the hinges $(t - xi)_+$ at five knots $xi = -2, dots, 2$ to each coordinate of $z = x - mu$.
The estimate solves $min_(mu, Sigma) max_gamma K - "pen"(gamma)$, with one of the penalties
$
  "L1:" quad lambda_0 sqrt(log(p) slash n) (norm(gamma_1)_1 + norm(gamma_2)_1), wide
  "L2:" quad lambda_0 sqrt(p slash n) (norm(gamma_1)_2 + sqrt(p) norm(gamma_2)_2).
$
As $h_gamma$ is linear in $gamma$, the inner problem is concave, which sets these GANs apart from neural
ones @gao-yao-zhu. If $lambda_0$ is large enough, the errors of both $mu$ and $Sigma$ are, with high probability and for any $Q$,
of these orders:

#align(center, table(
  columns: 3, stroke: none, align: left, inset: (x: 8pt, y: 3pt),
  [], [L1, in the maximum norm], [L2, in $norm(mu)_2$ and $norm(Sigma)_F slash sqrt(p)$],
  [Logit], [_Theorem 2:_ $sqrt(epsilon) + sqrt(log(p) slash n)$], [_Theorem 3:_ $sqrt(epsilon) + sqrt(p slash n)$, if $p epsilon$ is bounded],
  [Hinge], [_Theorem 4:_ $epsilon + sqrt(log(p) slash n)$], [_Theorem 5:_ $epsilon sqrt(p) + sqrt(p slash n)$],
))

The rate of Theorem 4 is the minimax one. _Corollary 1_ extends all four to GANs whose generator
descends another objective, such as $-EE_theta h$. That gives calibrated reverse KL with a JS
discriminator, and the geometric GAN with a hinge.

The authors' simulations use another form than their theorems. It whitens the data, with
$z = Sigma^(-1 slash 2) (x - mu)$, and in their code $phi$ is $z$ itself with hinges at $-1$, $0$ and $1$. `SplineGAN` has both forms.

== Computing them

@gan-algorithm follows the authors' alternation between the two players, but needs no conic solver.
The discriminator is a quadratic form in $phi(z)$, so its values at all rows are one matrix product, as is
its gradient in $gamma$, and the $O(p^2)$ products of features are never stored.

#algorithm[Fitting a spline GAN.][
  + Standardise each column by its median and its median absolute deviation (MAD), scaled for the Gaussian.
  + Start at $mu = 0$ and $Sigma = L L^top = T slash 1.4826^2$, where $T$ holds Kendall's $tau$ of each pair of columns.
  + For $t = 1, dots, 100$:
    + If $t <= 21$, and then at every fifth $t$, draw $n$ standard normal points $u$, and whiten them by their own mean and
      covariance. The model's sample is $mu + L u$. Give no weight to a row whose Mahalanobis distance exceeds $6 sqrt(p)$.
    + Maximise $K - "pen"$ over $gamma$. Start from the last solution if $u$ is unchanged, and otherwise from a running mean of
      those for earlier $u$, in which the newest has the weight 0.3.
    + Take the gradient of the generator's objective in $(m, A)$, where the new model is $mu + L m$ and $L A$, and $A$ is
      lower triangular with its diagonal in logarithms. Scale it down to a largest entry of 0.1, and step against it at the
      rate $e^(-0.05 t)$.
  + Return the mean of the last three $mu$ and $L$.
] <gan-algorithm>

The inner problem is solved by the method of multipliers. The hinge loss and both penalties are maxima of
linear functions over a box or a ball, so a quadratic term that holds each maximiser near its last value
makes them smooth. L-BFGS minimises the result, and the multipliers are updated whenever they, and not $gamma$, account for
most of the duality gap. The preconditioner is the exact inverse of the terms' Gram matrix under $N(0, I)$. Once the
features are centred, that matrix is a small block for each pair of coordinates plus a part of rank $O(p)$,
so a step costs $O(n p^2 + p^3)$. The solver stops when the gap is a small share of what noise alone
lets the discriminator gain, which is about its number of coefficients over $n$; the share is larger while the learning rate $e^(-0.05 t)$ is above 0.1. The package's tests hold its optimum to
that of a conic solver.

== The authors' simulations, repeated

Wang and Tan draw the clean rows from $N(0, Sigma)$ with $Sigma_(i j) = 2^(-|i - j|)$. Their contamination _A_ is
$N(2.25 c, I slash 3)$ with $c = (1, -1, 1, dots)$, which goes against the correlations and shows in no single
column; _B_ is $N(5 dot bold(1), 5 I)$.
#finding("print/cells", "print/within", holds: (cells, within) => within > 0.9 * cells, (cells, within) => [
  Of the #cells mean errors that they print, #within agree with ours to three standard errors.
])
#finding(..("hinge_l1", "js_l1", "rkl_l1", "hinge_l2", "js_l2", "rkl_l2").map(name => "print/" + name + "/higher"),
  holds: (..higher) => higher.pos().sum() == 0, (..higher) => [No spline GAN has an error that is above the printed one by more than that.])
#finding("print/mcd/lower", "print/mcd/ratio", holds: (lower, ratio) => lower > 10 and ratio < 0.8, (lower, ratio) => [
  The large difference is the MCD, whose error is lower than printed in #lower cells, and
  typically #fixed(ratio, 2) times as large.
])
#finding("training/frobenius/mcd/mean", "training/frobenius/mcd_old_factor/mean", holds: (new, old) => old > 1.3 * new, (new, old) => [
  The cause is its consistency factor, which robustbase @robustbase changed in 2023. The older one takes every rejected row
  for the Gaussian's own tail, and putting it back raises the Frobenius error from #fixed(new, 2) to #fixed(old, 2).
])
#finding("epsilon/frobenius/mcd/mean", "epsilon/frobenius/rkl_l2/mean", holds: (mcd, gan) => mcd < 1.1 * gan, (mcd, gan) => [
  So the advantage that the GANs have in print is gone in these settings: MCD's mean error is #fixed(mcd, 3), and the
  reverse-KL GAN's is #fixed(gan, 3).
])
#finding("distance/frobenius/mcd/worst_ratio", "distance/frobenius/rkl_l2/worst_ratio", holds: (mcd, gan) => mcd > 5 * gan, (mcd, gan) => [
  It returns against a tight cluster that holds a fifth of the rows. There that GAN's error stays within #fixed(gan, 1)
  times that of an _oracle_ which knows the clean rows, while MCD's reaches #fixed(mcd, 0) times.
])
