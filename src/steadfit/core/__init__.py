"""What the estimators share: checks of input, robust units, and the structures of a regression."""
