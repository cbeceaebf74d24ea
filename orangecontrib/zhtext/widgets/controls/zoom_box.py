"""Orange's Zoom/Select box, in our language."""

from AnyQt.QtWidgets import QToolButton
from Orange.widgets.utils.plot import OWPlotGUI
from Orange.widgets.widget import OWWidget

from ...core.runtime.i18n import _


def add_zoom_box(widget: OWWidget) -> None:
    """The buttons steer `widget.graph`."""
    box = OWPlotGUI(widget).box_zoom_select(widget.controlArea)
    box.setTitle(_("Zoom/Select"))
    tips = _("Select"), _("Pan"), _("Zoom"), _("Reset zoom")
    for button, tip in zip(box.findChildren(QToolButton), tips, strict=True):
        # On the action, because the button copies its tip again whenever it is toggled.
        button.defaultAction().setToolTip(tip)
