"""Loads matplotlib whatever MPLBACKEND says.

Our charts use no backend, but matplotlib will not load if the variable names one that is not installed. Jupyter sets it
for every program that a notebook starts. A backend that is installed stays chosen, for the caller's own plots.
"""

import contextlib
import os
import sys

if "matplotlib" not in sys.modules and (_chosen := os.environ.pop("MPLBACKEND", None)):
    try:
        import matplotlib
    finally:
        os.environ["MPLBACKEND"] = _chosen
    with contextlib.suppress(ValueError):
        matplotlib.rcParams["backend"] = _chosen
