"""The rare errors in a table of any shape (`fitting.fit`), and principal components (`pca.fit`).

Between its modules, as in `covariance`, the rows of the table are columns.
"""
