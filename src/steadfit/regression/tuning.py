"""Every tuning constant of the regression, with where its value comes from.

"Real tables" are such as ``benchmarks/real_tables.py`` draws, as they are and with planted errors.
"""

# Cuts of Tukey's bisquare, in units of the scale.
S_CUT = 1.548
"""The S-scale with a breakdown point of 50% then equals the sd of Gaussian noise."""
WARY_CUT = 3.44
"""85% efficiency, which Maronna, Martin and Yohai advise for its smaller bias."""
EFFICIENT_CUT = 4.685
"""95% efficiency, as in lmrob."""
NOISE_CUT = 4.0
"""For the noise's variance. On real tables, a wider one lets a noisy region absorb outliers."""
TAIL = 1e-5
"""What a row beyond the cut still weighs, over 1 + u². It moves only what no other row settles."""

# Clumps.
REFERENCE_ROWS = 200
"""Neighbours are counted among so many rows, which puts a clump's reach within about a tenth."""
CLUMP_SHARE, SURROUNDING_SHARE = 1 / 15, 1 / 4
"""A row's neighbourhood, and its surroundings. Both are from real tables with planted clusters."""
USUAL_REACH = 0.85
"""Over the median. Gaussian rows have about this much or more, and so count fully."""
LEAST_COUNT = 0.003
"""Of a row. Some 300 rows on one point count as one."""
WILD = 30
"""Rows are drawn in to this many typical lengths, so that one can't flatten all the others."""
LEVERAGE_LEVEL = 0.01
"""Predictors are far out beyond this Gaussian quantile."""
LEVERAGE_VALLEY = 0.6, 1.5
"""They are apart if few lie between these multiples of it, as most of a gamma tail does."""
LEVERAGE_DISCOUNT = 0.07
"""The most that such rows lose together, as a share of all: a large cluster keeps its say."""
FLOOR_SHARE = 1 / 3
"""A value that so many rows have, and that the fit keeps, is a floor (real tables)."""
BEYOND_FLOOR = 0.05
"""The share of wrong rows that may lie beyond such a floor and still be kept by a first fit."""
LARGEST_TIE = 0.2
"""What the rows with the commonest response may count for: far from the S-scale's half."""

# The search. Its effort is what fits in half of lmrob's time; more did not help on real tables.
SCREENED_ROWS, SEARCHED_ROWS, ROWS_PER_PARAMETER = 300, 1000, 20
"""All starts are tried on the first many rows and the finalists on the second, or on the third
for each parameter if that is more."""
TRIMMED_COLUMNS = 12
"""So many of the most lopsided columns each give two starts."""
TRIMMED_SHARE = 0.3
"""What such a start leaves out at one end: more than is usually wrong, and less than half."""
ELEMENTAL_STARTS, MOST_ELEMENTAL_SIZE = 60, 12
"""With more parameters than the second, hardly any random subset is free of outliers."""
FINALISTS = 6
SCREENING_STEPS, FINAL_STEPS = 2, 8
"""Salibian-Barrera and Yohai's fast S-estimator screens with two steps too."""

# The choice among the finalists.
SCALE_ERROR = 1.93
"""√n times the standard error of log s², for an S-scale whose efficiency is 54%."""
ROWS_WORTH_AN_ERROR = 0.4
"""Keeping this share of the rows is worth one standard error of the S-scale (real tables)."""
LUCK = 2.0
"""The standard errors by which a random start must win, so that the seed doesn't pick the fit."""
RIVAL_SHARE = 0.05
"""Two fits differ if one cuts this share of the rows, and the other fits those rows well."""
NEAR_MAJORITY = 0.4
"""A relation that this share of the rows obey would win if one row in ten changed sides."""

# The M-step.
VALLEY = 2.5, 4.0
"""In sds of the noise. A long tail has rows between these, and a far group of outliers has none."""
TAIL_PER_VALLEY = 10.0
"""The rows beyond the valley that one in it vouches for. With fewer, real long tails are cut."""
HAUSMAN_LEVEL = 0.05
"""How often each of its two tests gives Gaussian noise the wary cut, and so 5% more error."""
COMPATIBLE = 2.576
"""A cut row comes back if its studentised residual would not be flagged at 1%."""
MOST_LEVERAGE = 1e4
"""A row with more would cost the normal equations too many digits, so it doesn't come back."""
TOLERANCE, MOST_STEPS = 0.03, 200
"""The last step, in standard errors of the coefficients."""
MEDIAN_STEPS = 15
"""Reweighting takes about so many to cross from a third of a level's rows to the other two."""
FIRST_SPARSITY = 10
"""With "auto", the outliers are first sought with so many predictors, then more if needed."""
OWN_DERIVATIVE = 5
"""From a leverage of one over this, the sandwich takes the average ψ' in place of a row's own."""

# The noise.
NOISE_ROWS = 10_000
"""Its trend is fitted on so many rows, which puts a sd within about 2%."""
TRUSTED_WEIGHT = 0.4
"""The mean weight that far rows need to shape the noise. Four times the others' sd leaves this."""
SUSPECT = 0.015
"""The most precision that they have with less: a row 8 sd out then has the usual leverage."""
NOISE_TERMS = 6
"""Enough for a curve in the fitted value and a few levels."""
NOISE_BAR = 7.9
"""The 99.5% quantile of χ²(1). With a lower bar, a trend hides the outliers of small tables."""
NEWLY_CUT = 0.1
"""The most rows that a trend may turn into outliers. Collapses on real tables take far more."""
KNOTS = 9
"""The quantiles between which a variable's normal score is interpolated."""
QUIETEST = 0.1
"""The least local sd, over the common one: where rows fit exactly, a trend has no lower end."""
ROUNDING = 1e-7
"""In MADs of the response, a residual below this is rounding, as in RobustCovariance."""
STEPS_PER_SD = 3
"""A rounded response is known to a third of its step: about the sd of a uniform error."""

# Notes and limits.
CUT_WEIGHT = 0.1
"""A row under this weight is said to be left out: one in 10,000 Gaussian ones."""
LONE_SHARE, LONE_ROWS = 0.9, 3
"""A slope is named if this share of its variance comes from so few rows."""
MOST_DENSE = 2000
"""Predictors. A step costs their square, for each row."""
