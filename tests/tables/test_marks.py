from Orange.data import Table

from orangecontrib.zhtext import steps
from orangecontrib.zhtext.tables import marks
from orangecontrib.zhtext.tables.documents import Documents


def test_orange_reads_back_a_table_whose_marks_hold_chinese_names(tmp_path):
    tokens = steps.Tokenize("正文")(steps.read_texts(steps.SAMPLE)[:20])
    steps.CodeTexts({"学校 师生": ["老师"]})(tokens).save(str(tmp_path / "a.tab"))
    read = Table(str(tmp_path / "a.tab"))
    assert [column.name for column in Documents(read).text_columns] == ["正文"]
    assert marks.named_by(read.domain["学校 师生"], marks.CODE) == "学校 师生"
