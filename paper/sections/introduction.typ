#import "../results.typ": *

#pad(x: 1.2cm, y: 0.4cm, text(9.5pt)[
  *Abstract.* Wang and Tan estimate a location and a covariance from contaminated data with a
  generative adversarial network (GAN) whose discriminator is a spline. We give an algorithm for it
  that needs no conic solver, repeat their simulation study, and set the outcome beside what they
  printed.
  #if value("print/cells") > 0 [
    Of the #count("print/cells") printed errors that this run covers, #count("print/within") agree
    with ours to three standard errors; ours is lower in #some(value("print/lower")) and higher in
    #some(value("print/higher")).
  ]
  #let close(name) = "distance/frobenius/" + name + "/worst_ratio"
  #if has(close("robust_covariance"), close("mcd")) [
    We then extend the idea to an estimator that needs no tuning. Against a tight cluster near the
    data, its error is at most #num(close("robust_covariance"), places: 1) times that of an oracle
    that knows the clean rows, where that of the minimum covariance determinant reaches
    #num(close("mcd"), places: 0) times.
  ]
  #if tabled("slopes") [
    Last, we give one algorithm for all of Gao's estimators by regression depth, whose rates he proves
    but does not simulate, and measure those rates.
  ]
  One command rebuilds every number, table and figure here, from #count("run/fits") fits.
])

= Introduction

A table has $n$ rows and $p$ columns. Most rows follow a model $P_theta$, but an unknown share
$epsilon$ of them comes from a distribution $Q$ about which nothing is known:
$ P = (1 - epsilon) P_theta + epsilon Q. $
This is Huber's contamination model @huber. The task is to recover $theta$ whatever $Q$ is. A mean or a
least-squares fit cannot, since one far row moves it without bound. Nor is it enough to survive far
rows: the hard $Q$ lies close to the clean data, where it is difficult to see and still pulls. No
method can promise an error of smaller order than $epsilon$, as two parameters that far apart can
give rise to the same $P$ @chen-gao-ren.

The estimators that reach this limit have been hard to compute, and those in daily use, such as the
minimum covariance determinant (MCD) @mcd, promise only that their error stays bounded. We take two
proposals with optimal or near-optimal rates, and put them to work. @spline-gans states Wang and
Tan's spline GANs @wang-tan and our solver for them, and @design and @results repeat their study.
@robust-covariance derives an estimator for practice from the same game. @depth gives an algorithm
for Gao's regression depth @gao, and measures the rates that he proves.

== Divergences that let go

One way to estimate is to choose the $theta$ that makes a divergence between $P$ and $P_theta$ smallest, and
the choice of divergence decides whether that is robust. @figure-figure2 shows this with no sampling
error, for the mean of a normal distribution. Kullback–Leibler (KL) divergence, which is maximum
likelihood, follows the contamination wherever it goes, and so do $chi^2$ and mixed KL, the mean of KL and its
reverse. The others
charge little for data where the model has no mass, and let go of the contamination once it is far
enough to be told apart.

#result-figure("figure2", placement: auto)[
  The error of the minimum-divergence estimate of $mu$ in $N(mu, 1)$, when the data follow
  $(1 - epsilon) N(0, 1) + epsilon Q$ and $Q$ is normal with variance $1 slash 4$. Computed by
  quadrature, after Figure 2 of @wang-tan.
]
