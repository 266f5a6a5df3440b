"""Reading and checking what users write. It knows no game: each one brings its own forms."""
