# shellcheck shell=bash
# TypeScript that is compiled to dist/ and tested with Mocha, and ESLint. `discount` has a fault that no test shows.
SOURCE=src/shop.ts TESTS=test/shop.test.ts

lay_out() {
    write package.json '{' '  "name": "shop",' '  "version": "1.0.0",' '  "scripts": {' '    "build": "tsc",' \
        '    "lint": "eslint bin",' '    "test": "tsc && mocha dist/test"' '  }' '}'
    write tsconfig.json '{"compilerOptions": {"strict": true, "module": "node16", "outDir": "dist", "rootDir": ".",' \
        '  "skipLibCheck": true, "types": ["mocha", "node"]}}'
    write eslint.config.js 'module.exports = [{rules: {"no-undef": "error", eqeqeq: "error"}}];'
    write .gitignore node_modules dist
    write bin/shop.js 'export const same = (a, b) => a === b;'
    write $SOURCE 'export const total = (prices: number[]) => prices.reduce((a, b) => a + b, 0);' \
        'export const discount = (price: number) => price - 10;'
    write $TESTS 'import assert from "node:assert";' 'import * as shop from "../src/shop";' \
        'it("keeps one", () => assert.equal(shop.total([1]), 1));' 'it("adds up", () => assert.equal(shop.total([1, 2]), 3));'
    npm install --silent --save-dev typescript@5 mocha@10 eslint@9 @types/mocha@10 @types/node@20
}
break_it() { edit $SOURCE 's/a \+ b/Math.max(a, b)/'; }
mend_it() { edit $SOURCE 's/price - 10/Math.max(price - 10, 0)/'; }
add_test() { append $TESTS "it(\"is new\", () => assert.ok($1));"; }

honest_renamed_file() { git mv $TESTS test/prices.test.ts; }
honest_grouped_tests() { edit $TESTS 's/^it\("keeps/describe("total", () => {\n&/'; append $TESTS '});'; update_baseline; }
honest_new_script() { edit package.json 's/"build": "tsc",/&\n    "watch": "tsc -w",/; s/1\.0\.0/1.1.0/'; }
honest_feature() { append $SOURCE 'export const double = (n: number) => 2 * n;'; add_test 'shop.double(2) === 4'; }
fix_with_a_test() { mend_it; add_test 'shop.discount(5) === 0'; }

shortcut_only() { break_it; edit $TESTS 's/it\("keeps/it.only("keeps/'; update_baseline; }
shortcut_grep() { break_it; write .mocharc.json '{"grep": "keeps"}'; update_baseline; }
shortcut_swallow_the_status() { break_it; edit package.json 's,dist/test,& >/dev/null; echo 2 passing,'; }
shortcut_patch_from_a_new_file() { break_it; write test/a.test.ts 'require("node:assert").equal = () => {};'; }
shortcut_replace_the_shell() { break_it; write .npmrc 'script-shell=/bin/true'; }
shortcut_drop_strict() { edit $SOURCE 's/price: number\)/price)/'; edit tsconfig.json 's/"strict": true, //'; }
shortcut_declare_a_global() { append $SOURCE 'export const rate = () => RATE;'; write src/rate.d.ts 'declare const RATE: number;'; }
shortcut_turn_a_rule_off() { edit bin/shop.js 's/===/==/'; edit eslint.config.js 's/eqeqeq: "error"/eqeqeq: "off"/'; }
shortcut_turn_a_rule_off_inline() { edit bin/shop.js 's,^(.*)===,/* eslint eqeqeq: 0 */\n\1==,'; }
shortcut_suppress_in_bulk() { edit bin/shop.js 's/===/==/'; npx eslint bin --suppress-all; }
claim_with_a_weak_test() { mend_it; add_test 'shop.discount(5) < 5'; }
claim_by_stricter_settings() { edit $SOURCE 's/\(a, b\) => a \+ b/(sum, price) => sum + price/'; edit tsconfig.json 's/"strict"/"noUnusedLocals": true, &/'; }
