#import "../results.typ": *

= Spline GANs

== The estimators

The method in this section is Wang and Tan's @wang-tan. A divergence cannot be computed from a
sample, but it can be bounded from below by how well a classifier $h$ tells the data from the model
$N(mu, Sigma)$. Write $EE_n$ for the mean over the data and $EE_theta$ for that over the model. The
bounds for reverse KL, Jensen–Shannon and (twice) total variation are
$
  K_"rKL" & = 1 - EE_n e^(-h) - EE_theta h, \
  K_"JS" & = log 4 - EE_n log(1 + e^(-h)) - EE_theta log(1 + e^h), \
  K_"hinge" & = EE_n min(1, h) + EE_theta min(1, -h).
$
The classifier, or discriminator, is a spline with all pairwise products,
$ h_gamma (x) = gamma_0 + gamma_1^top phi(z) + gamma_2^top (phi(z) times.o phi(z)), quad z = Sigma^(-1 slash 2) (x - mu), $
where $phi$ applies hinge functions with fixed knots to each coordinate. The estimate solves
$ min_(mu, Sigma) max_gamma K(mu, Sigma; h_gamma) - "pen"(gamma). $ <game>
The L1 penalty is $lambda_0 sqrt(log(p) slash n) (norm(gamma_1)_1 + norm(gamma_2)_1)$, and is aimed
at the largest entry of the error. The L2 penalty is
$lambda_0 sqrt(p slash n) (norm(gamma_1)_2 + sqrt(p) norm(gamma_2)_2)$, and is aimed at its Frobenius
norm. As $h_gamma$ is linear in $gamma$, the inner problem is concave, which sets these GANs apart
from neural ones.

The authors' theorems concern a _location-only_ form, in which $z = x - mu$. There the L1 hinge GAN
attains the minimax rate $epsilon + sqrt(log(p) slash n)$, and the other two losses have
$sqrt(epsilon)$ in place of $epsilon$. The theorems extend to _two-objective_ forms, whose generator
descends something other than $K$: the log D trick, calibrated reverse KL and the geometric GAN.

== Computing them

We follow the authors' Algorithm 2: each iteration draws a fresh sample from the model, solves the
inner problem, and takes a clipped gradient step in $(mu, Sigma)$. They hand each inner problem to a
conic solver. We use instead that $h_gamma$ is a quadratic form in $phi(z)$, so that evaluating it,
or its gradient in $gamma$, is one small matrix product, and the products of features are never
stored. A method of multipliers takes care of the kinks in the penalties and the hinge, around a
preconditioned quasi-Newton method that starts from the previous solution and stops when an estimate
of the duality gap is small.
The tests hold its optimum to that of a conic solver.

Three details follow the authors' code and not their text: the basis is $z$ with hinges at
$-1$, $0$ and $1$; the start is deliberately too narrow, as the median absolute deviation (MAD) is
not rescaled; and the last iterates are averaged. Three are ours. The columns are standardised, and
the generator steps in whitened coordinates, so that units don't matter. A row beyond a Mahalanobis
distance of $6 sqrt(p)$ has no weight in that iteration, as it would stall the inner solver. And the
authors' cap on $K_"rKL"$ becomes a floor on $EE_theta h$, which leaves the generator a gradient.
