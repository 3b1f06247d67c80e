"""Go with golangci-lint, and Java. The runner's rustup follows rust-toolchain.toml by itself."""

from __future__ import annotations

import re
from collections.abc import Iterator

from verifygen.changes.tree import Tree, join
from verifygen.init.ci_setup.steps import Action, SetupStep, hook_version, runs, tool_version, workflow_text
from verifygen.init.discovery.compiled import GRADLE_MANIFESTS, golangci_settings

PROGRAMS = ("go", "gofmt", "golangci-lint", "java", "javac", "mvn", "gradle")

_FIRST_GO_WITH_TOOLCHAINS = 21  # From 1.21 on, go.mod names a version that the project really needs.
_LAST_GOLANGCI_V1 = "1.64.8"
# The newest long-term Java that Gradle runs on, from this version of Gradle on.
_JAVA_FOR_GRADLE = {(8, 5): 21, (7, 3): 17, (5, 0): 11, (0, 0): 8}
_USUAL_JAVA = 17  # New build plug-ins need it, and it still compiles for 8.
_JAVA_TOOLCHAIN = re.compile(r"(?:JavaLanguageVersion\.of|jvmToolchain)\((\d+)")
_JAVA_TARGET = re.compile(
    r"(?:<(?:maven\.compiler\.\w+|java\.version|release)>|(?:source|target)Compatibility\W+(?:JavaVersion.VERSION_)?)(\d+)"
)


def steps(tree: Tree, folder: str, script: str) -> Iterator[SetupStep]:
    if tree.first(folder, "go.mod") or runs(script, "go|golangci-lint"):
        yield Action("actions/setup-go@v6", _go_version(tree, folder))
    if re.search(r"(?m)^(?:\w+=\S* )*golangci-lint ", script):
        version = _golangci_version(tree, folder)
        module = "github.com/golangci/golangci-lint" + ("" if version.startswith("v1.") else "/v2")
        # It may need a newer Go than the project, which setup-go would not let it fetch.
        yield f"GOTOOLCHAIN=auto go install {module}/cmd/golangci-lint@{version}"
    if tree.first(folder, "pom.xml", *GRADLE_MANIFESTS) or runs(script, "mvnw?|gradlew?|javac?"):
        yield Action("actions/setup-java@v5", {"distribution": "temurin", **_java_version(tree, folder)})


def _go_version(tree: Tree, folder: str) -> dict[str, str | bool]:
    if file := tree.nearest(folder, ".go-version"):
        return {"go-version-file": file}
    if pin := tool_version(tree, folder, "go|golang"):
        return {"go-version": pin}
    # One Go has to serve every module. Its latest patch release, since go.mod often names the first.
    lines = (re.findall(r"(?m)^(?:go |toolchain go)1\.(\d+)", tree.text(path)) for path in tree.named("go.mod"))
    minor = max((int(minor) for minors in lines for minor in minors), default=0)
    if minor < _FIRST_GO_WITH_TOOLCHAINS:
        return {"go-version": "stable"}
    return {"go-version": f"1.{minor}", "check-latest": True}


def _golangci_version(tree: Tree, folder: str) -> str:
    places = [
        (r"^v?([12][\d.]*)", tree.text(".golangci-lint-version")),
        *((r"golangci/golangci-lint(?:/v2)? v([\d.]+)", tree.text(path)) for path in tree.named("go.mod")),
        (r"""golangci-lint-action@.*\n(?:[^-\n].*\n){0,4}?\s+version: ['"]?v([\d.]+)""", workflow_text(tree)),
    ]
    pins = [tool_version(tree, folder, "golangci-lint"), *(pin for place in places for pin in re.findall(*place))]
    if pin := next(filter(None, pins), None) or hook_version(tree, "golangci-lint"):
        return f"v{pin}"
    # Version 2 refuses settings that do not say that they are for it.
    settings = tree.text(golangci_settings(tree, folder) or "")
    return "latest" if not settings or re.search(r"(?m)^\W*version\W+2", settings) else f"v{_LAST_GOLANGCI_V1}"


def _java_version(tree: Tree, folder: str) -> dict[str, str | bool]:
    if file := tree.nearest(folder, ".java-version"):
        return {"java-version-file": file}
    by_sdkman = re.findall(r"(?m)^java=(\d+)", tree.text(".sdkmanrc"))
    if pin := tool_version(tree, folder, "java") or "".join(by_sdkman[:1]):
        return {"java-version": pin.partition(".")[0]}
    builds = "\n".join(map(tree.text, tree.named("pom.xml", *GRADLE_MANIFESTS)))
    toolchains = {int(version) for version in _JAVA_TOOLCHAIN.findall(builds)}
    newest = max([_USUAL_JAVA, *toolchains, *map(int, _JAVA_TARGET.findall(builds))])
    wrapper = re.search(r"gradle-(\d+)\.(\d+)", tree.text(join(folder, "gradle/wrapper/gradle-wrapper.properties")))
    if wrapper and (gradle := (int(wrapper[1]), int(wrapper[2]))) < (9, 1):
        newest = min(newest, next(java for since, java in _JAVA_FOR_GRADLE.items() if gradle >= since))
    # The last one runs the build, and Gradle finds the others as toolchains.
    return {"java-version": "\n".join(map(str, [*sorted(toolchains - {newest}), newest]))}
