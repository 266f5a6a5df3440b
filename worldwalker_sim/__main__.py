"""`python -m worldwalker_sim` is the same as `worldwalker`."""

from worldwalker_sim.cli.app import main

if __name__ == "__main__":
    main()
