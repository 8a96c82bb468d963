"""Regression depth and its maximisers, after Gao. Rows of the data are columns of every array."""
