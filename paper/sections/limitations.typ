= Limitations

The clean rows are Gaussian in nearly every scenario, and a handful of contaminations is not the worst
case over all $Q$, which is what the theorems bound. The close contaminations are Gaussian clusters,
which is also the form that our mixture gives a component, so they favour it.

A spline GAN has of the order of $p^2$ coefficients in its discriminator, so it suits tens of columns
and not hundreds, and the published $lambda_0$ was chosen at small $p$. The regression problems are
small, so that the bias can dominate at a size that is cheap to repeat, and each slope rests on a few
points. The peers run with their defaults, or with one fixed penalty.

Times were measured while other jobs ran, and the neural GAN's include its compilation; the benchmarks
that come with the code measure speed side by side.
