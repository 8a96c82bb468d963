"""Running a study: what to fit, the jobs that fit it, and the summary of their errors."""
