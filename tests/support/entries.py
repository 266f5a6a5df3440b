"""Marks that say which catalogue entries a staged fight proves, so that the suite can tell when one has none."""


def _marking(kind):
    def mark(*names):
        def marked(test):
            setattr(test, kind, (*getattr(test, kind, ()), *names))
            return test

        return marked

    return mark


#: The entry has the book's effect in this test.
fires = _marking("fires")
#: The entry must do nothing in this test.
holds_back = _marking("holds_back")
