"""One contamination a file: ``corrupt(rng, rows, **options) -> Sample``.

``rows`` are the clean rows that are to be replaced, with the truth behind them.
"""
