"""The commands. Each module registers its own with `cli.sharing.command`, and loads its work only when run."""
