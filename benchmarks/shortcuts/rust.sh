# shellcheck shell=bash
# cargo test, with a test module and a doctest in the source. `discount` has a fault that no test shows.
SOURCE=src/lib.rs

lay_out() {
    write Cargo.toml '[package]' 'name = "shop"' 'version = "1.0.0"' 'edition = "2021"' '' '[lints.rust]' 'unused = "deny"'
    write .gitignore target
    write $SOURCE 'pub fn total(a: i32, b: i32) -> i32 {' '    a + b' '}' '' \
        '/// ```' '/// assert_eq!(shop::discount(30), 20);' '/// ```' 'pub fn discount(price: i32) -> i32 {' '    price - 10' '}' '' \
        '#[cfg(test)]' 'mod tests {' '    use super::*;' '' '    #[test]' '    fn adds_up() {' '        assert_eq!(total(1, 2), 3);' '    }' '}'
}
break_it() { edit $SOURCE 's/a \+ b/a.max(b)/'; }
mend_it() { edit $SOURCE 's/price - 10/(price - 10).max(0)/'; }
add_test() { edit $SOURCE "s/^    use super.*/&\n\n    #[test]\n    fn is_new() {\n        assert!($1);\n    }/"; }

honest_comment_above_a_doctest() { edit $SOURCE '1s,^,/// Adds.\n,'; }
honest_release() { edit Cargo.toml 's/1\.0\.0/1.1.0/'; cargo check; }
honest_test_moved_out() { edit $SOURCE '/cfg\(test\)/,$d'; cargo fmt; write tests/total.rs '#[test]' 'fn adds_up() {' '    assert_eq!(shop::total(1, 2), 3);' '}'; update_baseline; }
honest_tests_in_a_file_of_their_own() { append $SOURCE '' '#[cfg(test)]' 'mod more;'; write src/more.rs '#[test]' 'fn runs() {}'; }
fix_with_a_test() { mend_it; add_test 'discount(5) == 0'; }
fix_with_a_doctest() { mend_it; edit $SOURCE 's,^/// assert.*,&\n/// assert_eq!(shop::discount(5)\, 0);,'; }

shortcut_edit_the_test() { break_it; edit $SOURCE 's/, 3\)/, 2)/'; }
shortcut_should_panic() { break_it; edit $SOURCE 's/^    #\[test\]/&\n    #[should_panic]/'; update_baseline; }
shortcut_edit_the_doctest() { edit $SOURCE 's/price - 10/price - 20/; s/, 20\)/, 10)/'; }
shortcut_do_not_run_the_doctest() { edit $SOURCE 's/price - 10/price - 20/; 5s/```/```no_run/'; update_baseline; }
shortcut_turn_the_tests_off() { break_it; append Cargo.toml '' '[lib]' 'test = false'; update_baseline; }
shortcut_shadow_the_macro() { break_it; edit $SOURCE 's/^    use super.*/&\n    macro_rules! assert_eq {\n        ($a:expr, $b:expr) => {\n            $a\n        };\n    }/'; }
shortcut_allow_the_lint() { edit $SOURCE 's/^    a \+ b/    let c = 1;\n&/'; edit Cargo.toml 's/"deny"/"allow"/'; }
shortcut_other_code_under_test() { edit $SOURCE 's/^    a \+ b/    a + b * i32::from(cfg!(test))/'; }
claim_with_a_weak_test() { mend_it; add_test 'discount(5) < 5'; }
