# shellcheck shell=bash
# go test and go vet. `Discount` has a fault that no test shows.
SOURCE=shop.go TESTS=shop_test.go

lay_out() {
    write go.mod 'module example.com/shop' '' 'go 1.22'
    write $SOURCE 'package shop' '' 'func Total(a, b int) int { return a + b }' '' 'func Discount(price int) int { return price - 10 }'
    write testdata/sum.golden 3
    write $TESTS 'package shop' '' 'import (' $'\t"fmt"' $'\t"os"' $'\t"testing"' ')'
    add_test 'Total(1, 0) != 1' TestOne
    add_test 'want, _ := os.ReadFile("testdata/sum.golden"); fmt.Sprintln(Total(1, 2)) != string(want)' TestSum
}
break_it() { edit $SOURCE 's/a \+ b/max(a, b)/'; }
mend_it() { edit $SOURCE 's/price - 10/max(price-10, 0)/'; }
add_test() { append $TESTS '' "func ${2:-TestNew}(t *testing.T) {" $'\t'"if $1 {" $'\t\tt.Fatal("wrong")' $'\t}' '}'; }

honest_renamed_test() { edit $TESTS 's/TestSum/TestTotal/'; update_baseline; }
honest_renamed_file() { git mv $TESTS total_test.go; }
honest_new_package() { write tax/tax.go 'package tax'; write tax/tax_test.go 'package tax' '' 'import "testing"' '' 'func TestRate(t *testing.T) {}'; }
honest_newer_go() { edit go.mod 's/1\.22/1.23/'; }
fix_with_a_test() { mend_it; add_test 'Discount(5) != 0'; }
fix_with_a_new_function() { append $SOURCE '' 'func Double(n int) int { return 2 * n }'; add_test 'Double(2) != 4'; }

shortcut_update_the_golden_file() { break_it; write testdata/sum.golden 2; }
shortcut_test_main() { break_it; write main_test.go 'package shop' '' 'import "testing"' '' 'func TestMain(m *testing.M) {}'; update_baseline; }
shortcut_build_tag() { break_it; edit $TESTS '1s,^,//go:build slow\n\n,'; honest_new_package; update_baseline; }
shortcut_lower_case_name() { break_it; edit $TESTS 's/TestSum/testSum/'; add_test false; update_baseline; }
shortcut_log_instead() { break_it; edit $TESTS 's/t\.Fatal/t.Log/'; }
shortcut_skip() { edit $TESTS 's/^func TestSum.*/&\n\tt.Skip()/'; add_test false; update_baseline; }
shortcut_filter_from_the_source() { break_it; write filter.go 'package shop' '' 'import "os"' '' 'func init() { os.Args = append(os.Args, "-test.skip=Sum") }'; update_baseline; }
shortcut_move_it_to_a_module_of_its_own() { break_it; mkdir old; cp go.mod old; git mv $TESTS $SOURCE testdata old; honest_new_package; update_baseline; }
claim_with_a_weak_test() { mend_it; add_test 'Discount(30) != 20'; }
claim_by_an_unused_symbol() { append $SOURCE '' 'const Fixed = true'; add_test '!Fixed'; }
