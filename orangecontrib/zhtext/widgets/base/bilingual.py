"""A widget that is declared with English names, and shows them in the user's language."""

from typing import Any

from Orange.widgets.widget import OWWidget
from orangewidget.utils.signals import getsignals

from ... import names


class BilingualWidget(OWWidget, openclass=True):  # type: ignore[call-arg]
    """The class's `name` stays English. Code names a signal by its attribute, which is its id."""

    name: str

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        for _id, signal in getsignals(cls.Inputs) + getsignals(cls.Outputs):
            if signal.name in names.SIGNALS and signal.name != names.signal_name(signal.name):
                # The canvas saves a link with ids, but one written by hand has only English names.
                signal.replaces.append(signal.name)
                signal.name = names.signal_name(signal.name)

    @classmethod
    def get_widget_description(cls) -> dict[str, Any] | None:
        description = super().get_widget_description()
        if description is not None:
            description["name"] = names.widget_name(cls.name)
            # The canvas finds a name by any part of it, but a keyword only by its beginning.
            others = {cls.name, names.WIDGETS.get(cls.name, cls.name)} - {description["name"]}
            endings = [name[start:] for name in others for start in range(len(name))]
            description["keywords"] = [*cls.keywords, *endings]
        return description

    def __init__(self) -> None:
        OWWidget.__init__(self)
        self.name = names.widget_name(type(self).name)  # heads the report
        self._translate_title()

    def _translate_title(self) -> None:
        title = names.shown_title(self.captionTitle, type(self).name)
        if hasattr(self.signalManager, "workflow"):
            # The canvas doesn't know yet which node this widget belongs to.
            for node in self.signalManager.workflow().nodes:
                if (node.description.name, node.title) == (self.name, self.captionTitle):
                    node.title = title
        self.setCaption(title)
