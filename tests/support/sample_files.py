"""Small files for the tests of reading."""

import csv
import io

import openpyxl

ROWS = [
    ["text", "label"],
    ["王喆在比赛中获得冠军，观众很高兴", "体育"],
    ['银行宣布降息, 股市"大涨"\n投资者仍然谨慎', "财经"],
    ["球队周末在主场迎战对手", "体育"],
    ["企业利润连续三个季度增长", "财经"],
]
TEXTS = [row[0] for row in ROWS[1:]]


def write(path, content, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
    return path


def write_csv(path, rows=ROWS, encoding="utf-8", **dialect):
    text = io.StringIO(newline="")
    csv.writer(text, **dialect).writerows(rows)
    return write(path, text.getvalue(), encoding)


def write_workbook(path, merged=(), **sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    workbook.save(path)
    return path


def cells(table, name):
    """A column as the user sees it; numbers stay numbers."""
    column = table.domain[name]
    values = table.get_column(column)
    shown = column.is_discrete or column.is_time
    return [column.str_val(value) for value in values] if shown else list(values)
