"""The rules of a fight, written once for simulation, narration and exact odds."""
