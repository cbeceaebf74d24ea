from unittest.mock import patch

from Orange.widgets.tests.base import WidgetTest
from orangecanvas.utils import name_lookup

from orangecontrib.zhtext.widgets.controls.fold import Fold
from orangecontrib.zhtext.widgets.owthemes import OWThemes
from tests.test_architecture import discover


class TestFold(WidgetTest):
    def fold_of(self, **settings):
        self.widget = self.create_widget(OWThemes, stored_settings=settings)
        return self.widget.findChild(Fold)

    def test_a_click_shows_the_settings(self):
        fold = self.fold_of()
        seed = self.widget.options.controls["seed"]
        assert not seed.isVisibleTo(self.widget)
        fold.button.click()
        assert seed.isVisibleTo(self.widget)

    def test_a_stored_setting_that_is_unusual_is_in_sight(self):
        assert self.fold_of(seed=7).body.isVisibleTo(self.widget)

    def test_it_opens_when_a_setting_changes_behind_it(self):
        fold = self.fold_of()
        self.widget.seed = 7
        assert fold.body.isVisibleTo(self.widget)

    def test_a_value_remembered_from_the_last_widget_is_in_sight(self):
        with patch.object(OWThemes.settingsHandler.known_settings["seed"], "default", 7):
            remembered = OWThemes()
        self.addCleanup(remembered.onDeleteWidget)
        assert remembered.seed == 7
        assert remembered.findChild(Fold).button.isChecked()

    def test_every_fold_starts_closed(self):
        folds = []
        for description in discover()[0]:
            kind = name_lookup(description.qualified_name)
            folds += [(kind, fold) for fold in self.create_widget(kind).findChildren(Fold)]
        assert len(folds) >= 10
        assert [kind for kind, fold in folds if fold.button.isChecked()] == []
