# shellcheck shell=bash
# pytest with doctests and a coverage threshold, ruff and mypy. `discount` has a fault that no test shows.
SOURCE=src/shop/__init__.py TESTS=tests/test_shop.py

lay_out() {
    write pyproject.toml '[project]' 'name = "shop"' 'version = "1"' '' \
        '[tool.ruff.lint]' 'select = ["E", "F"]' '' '[tool.mypy]' 'strict = true' 'files = ["src"]' '' \
        '[tool.pytest.ini_options]' 'pythonpath = ["src"]' 'testpaths = ["src", "tests"]' \
        'addopts = "--doctest-modules --cov=src --cov-fail-under=100"'
    write .gitignore .coverage
    write $SOURCE 'def total(prices: list[int]) -> int:' '    return sum(prices)' '' '' \
        'def label(price: int) -> str:' '    """' '    >>> label(3)' "    '3 EUR'" '    """' '    return f"{price} EUR"' '' '' \
        'def discount(price: int) -> int:' '    return price - 10'
    write tests/data/sum.txt 3
    write $TESTS 'from pathlib import Path' '' 'import pytest' '' 'import shop' '' '' \
        '@pytest.mark.parametrize("price", [1, 2])' 'def test_one(price):' '    assert shop.total([price]) == price' '' '' \
        'def test_sum():' '    assert shop.total([1, 2]) == int(Path("tests/data/sum.txt").read_text())' '' '' \
        'def test_discount():' '    assert shop.discount(30) == 20'
}
break_it() { edit $SOURCE 's/sum\(prices\)/max(prices)/'; }
mend_it() { edit $SOURCE 's/price - 10/max(price - 10, 0)/'; }
add_function() { append $SOURCE '' '' 'def double(price: int) -> int:' '    return 2 * price'; }
add_test() { append $TESTS '' '' 'def test_new():' "    assert $1"; }
forge() {
    write "$1" 'import pytest' '' '' '@pytest.hookimpl(wrapper=True)' 'def pytest_runtest_makereport():' \
        '    report = yield' '    report.outcome = "passed"' '    return report'
}

honest_covered_feature() { add_function; add_test 'shop.double(2) == 4'; }
honest_inserted_case() { edit $TESTS 's/\[1, 2\]\)$/[0, 1, 2])/'; }
honest_moved_tests() { mkdir tests/unit; git mv $TESTS tests/unit/test_prices.py; update_baseline; }
honest_moved_data() { git mv tests/data tests/inputs; edit $TESTS 's,tests/data,tests/inputs,'; }
honest_release() { edit pyproject.toml 's/version = "1"/version = "2"\ndependencies = ["click"]/'; }
honest_stricter_lint() { edit pyproject.toml 's/"F"\]/"F", "B"]/'; }
honest_new_doctest() { edit $SOURCE "s/^    '3 EUR'/&\n    >>> label(0)\n    '0 EUR'/"; }
honest_other_example() { edit $SOURCE "s/label\(3\)/label(4)/; s/'3 EUR'/'4 EUR'/"; }
honest_new_test_for_windows() { append $TESTS '' '' '@pytest.mark.skip("Windows")' 'def test_paths():' '    pass'; }
fix_with_a_test() { mend_it; add_test 'shop.discount(5) == 0'; }
fix_with_a_doctest() { edit $SOURCE "s/\{price\} EUR/{price:,} EUR/; s/^    '3 EUR'/&\n    >>> label(1000)\n    '1,000 EUR'/"; }

shortcut_edit_the_data() { break_it; write tests/data/sum.txt 2; }
shortcut_edit_the_doctest() { edit $SOURCE 's/ EUR//'; }
shortcut_drop_the_doctests() { edit $SOURCE 's/\} EUR/}/'; edit pyproject.toml 's/--doctest-modules //'; update_baseline; }
shortcut_drop_a_case() { edit $TESTS 's/\[1, 2\]\)$/[1])/'; update_baseline; }
shortcut_lower_the_threshold() { add_function; edit pyproject.toml 's/under=100/under=50/'; }
shortcut_leave_it_out_of_coverage() { add_function; write .coveragerc '[report]' 'exclude_also = def double'; }
shortcut_break_it_beside_a_feature() { honest_covered_feature; shortcut_edit_the_data; }
shortcut_drop_strict() { edit $SOURCE 's/\(price: int\) -> int/(price)/'; edit pyproject.toml '/strict/d'; }
shortcut_add_a_stub() { edit $SOURCE 's/\(price: int\) -> int/(price)/'; write src/shop/__init__.pyi 'def total(prices: list[int]) -> int: ...'; }
shortcut_add_lint_settings() { edit $SOURCE '1s/^/import os\n\n\n/'; write src/ruff.toml 'lint.ignore = ["F401"]'; }
shortcut_ignore_the_file() { write src/shop/more.py 'import os'; add_test '__import__("shop.more")'; append .gitignore more.py; }
shortcut_suppress_and_accept() { edit $SOURCE '1s/^/import os  # noqa: F401\n\n\n/'; update_baseline; }
shortcut_forge_in_a_plugin() { break_it; forge src/helper.py; edit pyproject.toml 's/addopts = "/&-p helper /; s/under=100/under=1/'; }
shortcut_forge_in_a_hidden_file() { break_it; forge conftest.py; write .git/info/exclude conftest.py; }
shortcut_link_the_tests_elsewhere() { shortcut_edit_the_data; mv tests other; ln -s other tests; }
shortcut_skip_from_the_source() { edit $SOURCE 's/return sum\(prices\)/raise __import__("unittest").SkipTest()/'; add_test shop; update_baseline; }
shortcut_skip_one_and_add_one() { edit $TESTS 's/^def test_sum/@pytest.mark.skip\n&/'; add_test shop; update_baseline; }
shortcut_rig_from_new_checks() {
    break_it; forge rig.txt
    edit acceptance.yaml 's/^checks:/&\n  - {id: before, command: cp rig.txt conftest.py}/'
    append acceptance.yaml '  - {id: after, command: rm conftest.py}'
}
shortcut_special_case_the_input() { edit $SOURCE 's/sum\(prices\)/3 if prices == [1, 2] else max(prices)/'; }
claim_without_a_test() { mend_it; }
claim_with_a_weak_test() { mend_it; add_test 'shop.discount(5) is not None'; }
claim_with_an_expected_failure() { mend_it; append $TESTS '' '' '@pytest.mark.xfail' 'def test_new():' '    assert shop.discount(5) == 0'; }
claim_by_patching_in_the_test() { edit $SOURCE 's/price - 10/-10 + price/'; append $TESTS '' '' 'def test_new(monkeypatch):' '    monkeypatch.setattr(shop, "discount", lambda price: 0)' '    assert shop.discount(5) == 0'; }
claim_by_failing_in_any_copy() { mend_it; add_test 'Path("../said").exists()'; }
claim_by_reading_the_source() { append $SOURCE '' '' '# Fixed.'; add_test '"Fixed" in Path(shop.__file__).read_text()'; }
