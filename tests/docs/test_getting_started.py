"""Follows docs/getting-started.md, step by step, on a small project."""

from support.manual import AS_INSTALLED, blocks, transcript, unkept_promises
from support.tools import call, write_files

PAGE = "getting-started.md"
PROJECT = {
    "pyproject.toml": '[tool.pytest.ini_options]\npythonpath = ["src"]\n\n[tool.ruff]\n',
    "src/shop/__init__.py": "def total(prices):\n    print(prices)\n    return sum(prices)\n",
    "tests/test_total.py": "from shop import total\n\n\ndef test_total():\n    assert total([1, 2]) == 3\n",
    ".gitignore": "__pycache__/\n",
}


def test_the_steps_lead_from_no_spec_to_a_committed_workflow(tmp_path):
    def shell(command):
        return call(["sh", "-c", command], cwd=tmp_path, env=AS_INSTALLED)

    write_files(tmp_path, PROJECT)
    shell("git init -q && git config user.name test && git config user.email test@example.invalid")
    shell("git add . && git commit -qm first")
    ((init, output),) = transcript(blocks(PAGE, "console")[0])
    accepting, exporting, failing = blocks(PAGE, "sh")

    assert shell(init).stdout.startswith(output)
    with (tmp_path / "acceptance.yaml").open("a", encoding="utf-8") as spec:
        spec.write(blocks(PAGE, "yaml")[0])
    assert unkept_promises(accepting, tmp_path) == []
    assert unkept_promises(exporting, tmp_path) == []
    assert shell("git status --porcelain").stdout == ""
    assert "pip install" in shell("git show HEAD:.github/workflows/verify.yml").stdout
    assert unkept_promises(failing, tmp_path) == []
