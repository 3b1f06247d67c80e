"""Go, Rust and the JVM, where the manifest alone settles the commands."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from verifygen.changes.selection import Suite
from verifygen.changes.tree import Tree, is_within, join, table
from verifygen.init.discovery.tool import ProjectTool

GRADLE_MANIFESTS = ("build.gradle.kts", "build.gradle", "settings.gradle.kts", "settings.gradle")

_FIXES = re.compile(r"""^[\s"]*fix"?\s*[:=]\s*true""", re.MULTILINE)
_JVM_TEST = re.compile(r"(?:^|/)src/\w*[tT]est/|(?:Tests?|Spec)\.(?:java|kt|groovy|scala)$")
_RUST_TEST = re.compile(r"#\[(?:[\w:]*test|cfg\(test\))|^\s*//[/!]\s*```", re.MULTILINE)


def go(suite: Suite, folder: str) -> Iterator[ProjectTool]:
    tree, source = suite.tree, join(folder, "go.mod")
    if any(test.startswith(".") and tree.nearest(join(test), "go.mod") == source for test in suite.tests):
        yield ProjectTool("test", "go test", "go test ./...", source, "go test {tests}", folder)
    if settings := golangci_settings(tree, folder):
        options = ["--fix=false"] if _FIXES.search(tree.text(settings)) else []
        # Without this option, it fails while the check of another module runs it.
        options += ["--allow-serial-runners"] if len(tree.named("go.mod")) > 1 else []
        yield ProjectTool("lint", "golangci-lint", " ".join(["golangci-lint run", *options]), settings, folder=folder)
    else:
        yield ProjectTool("lint", "go vet", "go vet ./...", source, folder=folder)
    yield ProjectTool("build", "go build", "go build ./...", source, folder=folder)


def golangci_settings(tree: Tree, folder: str) -> str | None:
    """golangci-lint also looks in the folders above a module."""
    names = [f".golangci.{suffix}" for suffix in ("yml", "yaml", "toml", "json")]
    return tree.nearest(folder, *names)


def cargo(suite: Suite, folder: str) -> Iterator[ProjectTool]:
    tree, source = suite.tree, join(folder, "Cargo.toml")
    scope = " --workspace" if "workspace" in tree.toml(source) else ""
    if any(_RUST_TEST.search(tree.text(path)) for path in _under(tree, folder) if path.endswith(".rs")):
        yield ProjectTool("test", "cargo test", f"cargo test{scope}", source, folder=folder)
    manifest = tree.toml(source)
    has_lints = table(manifest, "lints", "clippy") or table(manifest, "workspace", "lints", "clippy")
    settings = tree.first(folder, "clippy.toml", ".clippy.toml")
    if settings or has_lints:
        yield ProjectTool(
            "lint", "cargo clippy", f"cargo clippy{scope} -- -D warnings", settings or source, folder=folder
        )
    yield ProjectTool("build", "cargo build", f"cargo build{scope}", source, folder=folder)


def maven(suite: Suite, folder: str) -> Iterator[ProjectTool]:
    tree, source = suite.tree, join(folder, "pom.xml")
    program = _wrapper(tree, folder, "mvnw") or "mvn"
    if any(map(_JVM_TEST.search, _under(tree, folder))):
        yield ProjectTool("test", "mvn test", f"{program} -B test", source, folder=folder)
    for plugin in ("checkstyle", "spotless"):
        if re.search(rf"<artifactId>\s*(?:maven-{plugin}|{plugin}-maven)-plugin", tree.text(source)):
            yield ProjectTool("lint", plugin, f"{program} -B {plugin}:check", source, folder=folder)
    yield ProjectTool("build", "mvn package", f"{program} -B -DskipTests package", source, folder=folder)


def gradle(suite: Suite, folder: str) -> Iterator[ProjectTool]:
    tree = suite.tree
    source = tree.first(folder, *GRADLE_MANIFESTS) or folder
    program = _wrapper(tree, folder, "gradlew") or "gradle"
    if any(map(_JVM_TEST.search, _under(tree, folder))):
        yield ProjectTool("test", "gradle test", f"{program} test", source, folder=folder)
    for plugin, task in (("checkstyle", "checkstyleMain"), ("spotless", "spotlessCheck"), ("detekt", "detekt")):
        if re.search(rf"^(?!\s*//|.*apply\W+false).*\b{plugin}\b", tree.text(source), re.MULTILINE):
            yield ProjectTool("lint", plugin, f"{program} {task}", source, folder=folder)
    yield ProjectTool("build", "gradle assemble", f"{program} assemble", source, folder=folder)


def _wrapper(tree: Tree, folder: str, name: str) -> str | None:
    if not (path := tree.first(folder, name)):
        return None
    # An archive or a checkout on Windows loses the execute bit.
    return f"./{name}" if os.access(tree.root / path, os.X_OK) else f"sh {name}"


def _under(tree: Tree, folder: str) -> Iterator[str]:
    return (path for path in tree.files if is_within(path, folder))
