"""The rules of a Worldwalker fight. They say what is legal and what follows; `tactics` makes the choices."""
