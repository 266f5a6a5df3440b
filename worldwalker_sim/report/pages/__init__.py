"""One page builder for each analysis."""
