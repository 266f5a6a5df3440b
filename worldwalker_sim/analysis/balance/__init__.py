"""A designer's questions: comparisons, sweeps, tournaments, tuning and claims."""
