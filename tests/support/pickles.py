"""What a pickle names."""

import io
import pickle


def named_in(content):
    """The pairs of module and name that loading it looks up."""
    names = set()

    class Listing(pickle.Unpickler):
        def find_class(self, module, name):
            names.add((module, name))
            return super().find_class(module, name)

    Listing(io.BytesIO(content)).load()
    return names


def our_modules(content):
    return {module for module, _name in named_in(content) if module.startswith("orangecontrib")}
