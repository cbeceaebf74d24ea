from dataclasses import replace

import lxml.html
import pytest
from Orange.data import DiscreteVariable, StringVariable, Table

from orangecontrib.zhtext.figures.colouring import shape_by
from orangecontrib.zhtext.steps import (
    Clusters,
    Reduce,
    TfIdf,
    Themes,
    ZhTextError,
    save_page,
    theme_table,
)
from orangecontrib.zhtext.steps.web_page import map_page
from orangecontrib.zhtext.tables.building import rebuild
from tests.support.map_data import topic_map, topic_tokens
from tests.support.page_reader import content_of
from tests.support.processes import printed_by


def shown(html, part):
    return " ".join(lxml.html.fromstring(html).get_element_by_id(part).text_content().split())


def html_of(result, **look):
    return map_page(result, replace(result.figure(), **look)).html()


def test_it_carries_the_users_theme_names_and_the_tables_shares():
    matrix = TfIdf()(topic_tokens())
    first = Themes(3)(matrix).domain["Theme"].values[0]
    themed = Themes(3, names={first: "吃饭"})(matrix)
    points = Reduce("pca")(themed)
    with points.unlocked():
        points.X[0] = float("nan")
    html = html_of(Clusters().run(points))
    share = theme_table(themed).get_column("share")[0]
    assert shown(html, "groups").startswith("ThemesFound from the texts.")
    assert f"吃饭 {share:.1%} (30)" in shown(html, "groups")
    assert shown(html, "legend") == "Colour shows the theme. Not on the map (1)"


def test_it_holds_only_what_the_map_shows():
    private = [
        (StringVariable("姓名"), ["张三丰"] * 60),
        (DiscreteVariable("city", ["Wuhan", "Lhasa"]), [0] * 60),
    ]
    result = Clusters(find="map").run(rebuild(topic_map(), add_metas=private))
    assert "sport" in html_of(result)
    assert not [word for word in ("姓名", "张三丰", "Wuhan") if word in html_of(result)]
    assert "sport" not in html_of(result, has_legend=False)
    assert content_of(html_of(result, has_legend=False, labels=[]))["choices"] == []
    by_city = html_of(result, shaping=shape_by(result.table, result.table.domain["city"]))
    assert "Shape shows the column “city”:Wuhan (60)" in shown(by_city, "legend")
    assert "Lhasa" not in by_city


def test_nearness_is_explained_only_for_a_reduction():
    iris = Table("iris")
    result = Clusters(axes=["petal width", "sepal width"]).run(iris)
    html = map_page(result, result.figure(), sized_by=iris.domain["petal length"]).html()
    assert shown(html, "explanation").startswith(
        "Each dot is one document. From left to right, “petal width” grows. From bottom to top, "
        "“sepal width” grows. A larger dot has more of “petal length”."
    )
    assert shown(html, "groups").startswith("Groups")
    assert "Height is random" in html_of(Clusters(find="map").run(topic_map(components=1)))


def test_a_script_saves_a_page(tmp_path):
    result, path = Clusters(find="map").run(topic_map()), tmp_path / "map.html"
    save_page(result, path)
    assert "<h1>Map of the documents</h1>" in path.read_text("utf-8")
    result.table.name = "新闻\ud83d"
    save_page(result, path, title="A & B", colour="Cluster")
    assert "<h1>A &amp; B · 新闻?</h1>" in path.read_text("utf-8")
    assert "“Cluster”, as in the list" in path.read_text("utf-8")
    with pytest.raises(ZhTextError, match=r"Clusters\(\).run"):
        save_page(result.table, path)


def test_it_speaks_the_interfaces_language(tmp_path):
    script = (
        "from Orange.data import Table; from orangecontrib.zhtext.steps import Clusters\n"
        "from orangecontrib.zhtext.steps.web_page import map_page\n"
        "result = Clusters().run(Table('iris')); print(map_page(result, result.figure()).html())"
    )
    html = printed_by(script, home=tmp_path, ZHTEXT_LANGUAGE="zh")
    assert '<html lang="zh-CN">' in html
    assert shown(html, "reset") == "显示全部"
    assert not any(word.isascii() for word in content_of(html)["words"].values())
