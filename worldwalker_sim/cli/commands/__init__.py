"""The commands. Each module registers its own with `cli.sharing.command`, and imports its work only when run."""
