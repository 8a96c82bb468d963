"""Tables, plots and the numbers that the paper quotes, from the few files that sum up a run."""
