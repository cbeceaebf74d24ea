"""Small files for the tests of reading."""

import csv
import io
import zipfile
import zlib

import openpyxl

from orangecontrib.zhtext.tables.text_columns import guess_text_columns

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


def write_word(path, body, **notes):
    """`body` and each of the `notes`, such as footnotes, are Word's XML with the prefix w."""
    with zipfile.ZipFile(path, "w") as package:
        for name, xml in {"document": body, **notes}.items():
            package.writestr(f"word/{name}.xml", f'<w:part xmlns:w="urn:word">{xml}</w:part>')
    return path


def write_pdf(path, pages, trailer=""):
    """Each page is a list of lines, or the bytes of its packed drawing commands."""
    font = (
        b"<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts"
        b"[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/FontDescriptor<</Flags 6>>"
        b"/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]>>"
    )
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    tree = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>".encode()
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", tree, font]
    for page in pages:
        if not isinstance(page, bytes):
            shown = "".join(f"<{line.encode('utf-16-be').hex()}> Tj T* " for line in page)
            page = zlib.compress(f"BT /F 10 Tf 14 TL 40 800 Td {shown}ET".encode())
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
            b"/Contents %d 0 R>>" % (len(objects) + 2),
            b"<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (len(page), page),
        ]
    content, table = bytearray(b"%PDF-1.4\n"), ["0000000000 65535 f \n"]
    for number, each in enumerate(objects, 1):
        table.append(f"{len(content):010} 00000 n \n")
        content += b"%d 0 obj\n%s\nendobj\n" % (number, each)
    end = f"trailer\n<</Size {len(table)}/Root 1 0 R{trailer}>>\nstartxref\n{len(content)}\n%%EOF"
    return write(path, bytes(content) + f"xref\n0 {len(table)}\n{''.join(table)}{end}".encode())


def analysed(table):
    return [column.name for column in guess_text_columns(table)]


def cells(table, name):
    """A column as the user sees it; numbers stay numbers."""
    column = table.domain[name]
    values = table.get_column(column)
    shown = column.is_discrete or column.is_time
    return [column.str_val(value) for value in values] if shown else list(values)
