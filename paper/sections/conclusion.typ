#import "../results.typ": *

#let frobenius(panel, name, statistic) = (panel, "frobenius", name, statistic).join("/")

= Conclusion

Both papers' estimators can be computed with dense linear algebra alone.
#let (usual, close) = ("epsilon", "distance").map(panel => (
  ("rkl_l2", "mcd", "robust_covariance").map(name => frobenius(panel, name, "mean"))
))
#if has(..usual, ..close) [
  On Wang and Tan's contaminations the reverse-KL GAN's error is #versus(usual.at(0), usual.at(1))
  MCD's, and on a tight cluster near the data it is #versus(close.at(0), close.at(1)) MCD's. The error
  of RobustCovariance, whose mixture grows only on evidence, is
  #versus(usual.at(2), usual.at(0)) that GAN's on the first, and #versus(close.at(2), close.at(0)) that
  GAN's on the second.
]
Two questions stay open: whether a bound like Wang and Tan's holds for a mixture that is chosen
from the data, and whether any search can certify the depth that Gao's theorems ask for.
