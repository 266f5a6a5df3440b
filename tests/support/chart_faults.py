"""Measures a drawn chart with matplotlib's own renderer, which knows nothing of how it was laid out."""

import warnings

from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.text import Text


def texts_of(figure):
    return [text for text in figure.findobj(Text) if text.get_text() and text.axes is None]


def faults_of(figure):
    """Every text that is cut off by the edge or touches another."""
    renderer = RendererAgg(1, 1, figure.dpi)
    texts = texts_of(figure)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        boxes = [text.get_window_extent(renderer).padded(-0.5) for text in texts]
    faults = []
    for number, (text, box) in enumerate(zip(texts, boxes, strict=True)):
        if not (figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max)):
            faults.append(f"cut off: {text.get_text()}")
        if box.count_overlaps(boxes[:number]):
            faults.append(f"overlaps: {text.get_text()}")
    return faults
