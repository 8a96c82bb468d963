"""RobustCovariance: a Gaussian bulk, and a discriminator that learns what departs from it."""
