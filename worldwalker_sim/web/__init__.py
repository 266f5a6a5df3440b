"""The page that `serve` opens. It knows no game: its forms, answers and charts all come from `api`."""
