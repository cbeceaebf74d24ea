"""Seeded random tables in every format, with the mishaps of real exports."""

import csv
import html
import io
import json
import random
import textwrap
import warnings

import pytest

from orangecontrib.zhtext.core.runtime.errors import ZhTextError
from orangecontrib.zhtext.steps.load_texts import read_texts
from orangecontrib.zhtext.tables.text_columns import column_texts, guess_text_columns
from tests.support.exports import EXPORTS, export
from tests.support.sample_files import write, write_pdf, write_word, write_workbook

SEEDS = range(40)
CLAUSES = [
    "房间很安静",
    "早餐种类少",
    "离地铁近",
    "前台态度好",
    "热水不稳定",
    "停车要收费",
    "床太软",
]


def documents(rng, marks="，"):
    def document():
        clauses = rng.choices(CLAUSES, k=rng.randint(1, 5))
        return "".join(clause + rng.choice(marks) for clause in clauses) + "还会再来。"

    return [document() for _ in range(rng.randint(3, 30))]


def table(rng, texts):
    """The text at any place among a random choice of other columns."""
    others = {
        "id": lambda row: str(4_400_000_000_000_000 + 7 * row),
        "类别": lambda row: rng.choice(["商务", "亲子"]),
        "点赞数": lambda row: str(rng.randrange(500)),
        "发布时间": lambda row: f"2024-03-{rng.randint(1, 28):02} 08:00",
        "昵称": lambda row: "".join(rng.sample("山水风云花月松竹", 3)),
    }
    names = [*rng.sample(list(others), rng.randint(1, 5)), rng.choice(["评论", "content", "感想"])]
    rng.shuffle(names)
    rows = [
        [others[name](row) if name in others else text for name in names]
        for row, text in enumerate(texts)
    ]
    return [names, *rows]


def cluttered(rng, rows):
    rows, width = list(rows), len(rows[0])
    for extra in rows[0], [""] * width:
        if rng.random() < 0.3:
            rows.insert(rng.randint(2, len(rows)), extra)
    if rng.random() < 0.3:
        rows.append(["合计"] + [""] * (width - 1))
    return [["住客点评导出"], [], *rows] if rng.random() < 0.3 else rows


def encoding(rng):
    return rng.choice(["utf-8", "utf-8-sig", "gbk", "utf-16"])


def quoted_csv(rng, folder):
    texts, content = documents(rng, '，，,;"\n\t'), io.StringIO(newline="")
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(content, delimiter=rng.choice(",;\t"), quoting=quoting)
    writer.writerows(cluttered(rng, table(rng, texts)))
    return write(folder / rng.choice(["a.csv", "a.xls"]), content.getvalue(), encoding(rng)), texts


def unquoted_csv(rng, folder):
    texts, separator = documents(rng), rng.choice(",\t")
    for row in rng.sample(range(len(texts)), 2):
        texts[row] = rng.choice(['"{}', '{}"', '"好"{}']).format(texts[row])
    content = "".join(separator.join(row) + "\n" for row in table(rng, texts))
    return write(folder / "a.csv", content, encoding(rng)), texts


def appended_csv(rng, folder):
    texts = documents(rng)
    rows = [[str(number), text, "苏州", "8"] for number, text in enumerate(texts)]
    cut, content = rng.randint(1, len(rows) - 1), ""
    for run in rows[:cut], rows[cut:]:
        width = rng.randint(2, 4)
        lines = (",".join(row[:width]) for row in [["id", "正文", "位置", "点赞数"], *run])
        content += "\ufeff" + "\r\n".join(lines) + "\r\n"
    return write(folder / "a.csv", content), texts


def workbook(rng, folder):
    texts = documents(rng, '，,"\n')
    return write_workbook(folder / "a.xlsx", 点评=cluttered(rng, table(rng, texts))), texts


def web_table(rng, folder):
    texts, closing = documents(rng, '，<&"\n'), rng.choice(["", "</td>"])
    rows = (
        "".join("<td>" + html.escape(cell).replace("\n", "<br>") + closing for cell in row)
        for row in cluttered(rng, table(rng, texts))
    )
    return write(folder / "a.xls", "<table><tr>" + "\n<tr>".join(rows), encoding(rng)), texts


def wrapped_json(rng, folder):
    texts = documents(rng, '，"\n\\{')
    names, *rows = table(rng, texts)
    value = [dict(zip(names, row, strict=True)) for row in rows]
    if rng.random() < 0.2:
        return write(folder / "a.jsonl", "\n".join(map(json.dumps, value))), texts
    if rng.random() < 0.3:
        value = {f"r{number}": record for number, record in enumerate(value)}
    for key in rng.sample(["data", "result", "list"], rng.randint(0, 3)):
        value = {"code": 0, "msg": "成功", key: value}
    content = json.dumps(value, indent=rng.choice([None, 1]), ensure_ascii=rng.random() < 0.5)
    return write(folder / "a.json", content, encoding(rng)), texts


def literature(rng, folder):
    texts = documents(rng)
    papers = [
        ("住客研究", textwrap.fill(text, rng.choice([9, 99])), "酒店", 2020) for text in texts
    ]
    content = export(rng.choice(list(EXPORTS)), papers, rng.choice(["", "\n", "\n\n"]))
    return write(folder / "a.txt", content, encoding(rng)), texts


def plain_lines(rng, folder):
    texts = documents(rng, '，,"')
    content = "".join(text + rng.choice(["\n", "\n", "\r\n", "\n\n"]) for text in texts)
    return write(folder / "a.txt", content, encoding(rng)), texts


def folder_of_files(rng, folder):
    texts = documents(rng)[:8]
    for number, text in enumerate(texts):
        path = folder / f"{number}.{rng.choice(['txt', 'md', 'html', 'docx', 'pdf'])}"
        if path.suffix == ".pdf":
            write_pdf(path, [[line] for line in textwrap.wrap(text, 20)])
        elif path.suffix == ".docx":
            write_word(path, f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>")
        else:
            write(path, f"<p>{text}" if path.suffix == ".html" else text, encoding(rng))
    return folder, texts


WRITERS = [
    *(quoted_csv, unquoted_csv, appended_csv, workbook, web_table),
    *(wrapped_json, literature, plain_lines, folder_of_files),
]


def main_text(path):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)
        data = read_texts(path)
    return [text for column in guess_text_columns(data)[-1:] for text in column_texts(data, column)]


def new_file(writer, seed, tmp_path):
    (folder := tmp_path / str(seed)).mkdir()
    return writer(random.Random(seed), folder)


@pytest.mark.parametrize("writer", WRITERS)
def test_every_document_comes_back(tmp_path, writer):
    for seed in SEEDS:
        path, texts = new_file(writer, seed, tmp_path)
        assert main_text(path) == texts, seed


@pytest.mark.parametrize("writer", WRITERS)
def test_a_damaged_file_gives_rows_or_a_message(tmp_path, writer):
    outcomes = []
    for seed in SEEDS:
        path, _texts = new_file(writer, seed, tmp_path)
        rng, file = random.Random(seed), min(path.iterdir()) if path.is_dir() else path
        whole = file.read_bytes()
        cut = rng.randrange(len(whole))
        write(file, whole[:cut] + rng.choice([b"", b"\xff" + whole[cut:], whole[cut + 1 :]]))
        try:
            outcomes.append(main_text(path))
        except ZhTextError as error:
            outcomes.append(str(error))
    assert sum(map(bool, outcomes)) >= 0.9 * len(SEEDS)
