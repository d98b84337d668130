from pathlib import Path

import nbformat
from nbclient import NotebookClient

DOCS = Path(__file__).parents[2] / "docs"


def test_the_example_runs_and_each_result_displays_itself(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read(DOCS / "example.ipynb", as_version=4)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": DOCS}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    trace, tree, growth, differs, proved = (output["data"]["text/html"] for output in outputs)
    assert "<svg" in trace and "Second: 6" in trace
    assert "a decision tree with 6 leaves" in tree
    assert "matches as n grows" in growth
    assert "they part here" in differs
    assert "proved" in proved
