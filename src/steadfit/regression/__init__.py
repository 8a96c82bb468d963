"""The regressors: an MM-estimator by default, and Gao's deepest fit with ``refine=False``.

`fitting.fit` takes a table, and `mm.mm_estimate` is the algorithm. Inside a `Problem`, the rows of
the table are columns, and a leading axis runs over fits that are improved together.
"""
