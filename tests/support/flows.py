"""Writing a .ows file."""

import base64
from xml.etree import ElementTree


def write_workflow(path, nodes, links):
    """Nodes are (class, title, settings), and settings given as bytes are a pickle.

    Links are (title, output, title, input); of equal titles, give the position instead.
    """
    scheme = ElementTree.Element("scheme", version="2.0")
    add = ElementTree.SubElement
    listed, linked, stored = (add(scheme, tag) for tag in ("nodes", "links", "node_properties"))
    keys = {}
    for number, (name, title, values) in enumerate(nodes):
        key = keys[title] = keys[number] = str(number)
        add(listed, "node", id=key, qualified_name=name, title=title, position="(0, 0)")
        pickled = isinstance(values, bytes)
        entry = add(stored, "properties", node_id=key, format="pickle" if pickled else "literal")
        entry.text = base64.b64encode(values).decode() if pickled else repr(values)
    for number, (source, output, sink, input_) in enumerate(links):
        ends = {"source_node_id": keys[source], "sink_node_id": keys[sink], "enabled": "true"}
        add(linked, "link", ends, id=str(number), source_channel=output, sink_channel=input_)
    ElementTree.ElementTree(scheme).write(path, encoding="utf-8")
    return path
