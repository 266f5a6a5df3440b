"""The commands. Each is made by `cli.sharing.command`, and loads its work only when run."""
