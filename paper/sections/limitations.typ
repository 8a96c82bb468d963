= Limitations

The clean rows are Gaussian in every scenario, and a handful of contaminations is not the worst
case over all $Q$, which is what the theorems bound. A spline GAN has of the order of $p^2$
coefficients in its discriminator, so it suits tens of columns and not hundreds, and the published
$lambda_0$ was chosen at small $p$. Times were measured while other jobs ran, and the neural GAN's
include its compilation; the benchmarks that come with the code measure speed side by side.
