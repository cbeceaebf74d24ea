"""Lists of papers as the databases write them."""

EXPORTS = {
    "RefWorks": "RT Journal Article\nA1 甲;乙;\nT1 {0}\nYR {3}\nvo 7\nK1 {2}\nAB {1}\nDS CNKI\n",
    "EndNote": "%0 Thesis\n%A 甲\n%A 乙\n%T {0}\n%D {3}\n%K {2}\n%X {1}\n%@ 1000-0000\n%W CNKI\n",
    "NoteExpress": (
        "{{Reference Type}}: Thesis\n{{Title}}: {0}\n{{Year}}: {3}\n{{Keywords}}: {2}\n"
        "{{Abstract}}: {1}\n{{ISBN/ISSN}}: 1000-0000\n"
    ),
    "CNKI": (
        "SrcDatabase-来源库:  期刊\nTitle-题名:  {0}\nKeyword-关键词:  {2};;\nSummary-摘要:  {1}\n"
        "PubTime-发表时间:  {3}-04-01 10:20\n"
    ),
    "E-Study": (
        "DataType: 1\nTitle-题名: {0}\nYear-年: {3}\nKeyword-关键词: {2}\nSummary-摘要: {1}\n"
    ),
    "Web of Science": "PT J\nAU Li, A\n   Wu, B\nTI {0}\nDE {2}\nAB {1}\nPY {3}\nER\n",
    "RIS": "TY  - JOUR\nTI  - {0}\nAB  - {1}\nKW  - {2}\nPY  - {3}///\nER  - \n",
}


def export(style, papers, between="\n"):
    """Each paper is its title, abstract, keywords and year."""
    return between.join(EXPORTS[style].format(*paper) for paper in papers)
