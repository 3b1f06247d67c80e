<testsuites id="" name="" tests="6" failures="0" skipped="1" errors="1" time="38.799419">
<testsuite name="cart.spec.js" timestamp="2026-12-29T05:04:15.652Z" hostname="localhost" tests="6" failures="0" skipped="1" time="0.162" errors="1">
<testcase name="adds" classname="cart.spec.js" time="0.018">
</testcase>
<testcase name="logs &lt;failure/&gt;" classname="cart.spec.js" time="0.024">
<system-out>
<![CDATA[<failure/> & ]]&gt;
]]>
</system-out>
</testcase>
<testcase name="totals up" classname="cart.spec.js" time="0.079">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/cart-totals-up/error-context.md]]

[[ATTACHMENT|test-results/cart-totals-up-retry1/error-context.md]]
]]>
</system-out>
<error message="1 is not 2" type="Error">
<![CDATA[  cart.spec.js:4:1 › totals up ─────────────────────────────────────────────────────────────────────

    Error: 1 is not 2

      2 | test("adds", () => {});
      3 | test("logs <failure/>", () => { console.log("<failure/> & ]]&gt;"); });
    > 4 | test("totals up", () => { throw new Error("1 is not 2"); });
        |                                 ^
      5 | test.skip("later", () => {});
      6 | test.fail("known", () => { throw new Error("known"); });
      7 | test("flaky", ({}, info) => { if (!info.retry) throw new Error("first"); });
        at /project/cart.spec.js:4:33

    Error Context: test-results/cart-totals-up/error-context.md

    Retry #1 ───────────────────────────────────────────────────────────────────────────────────────

    Error: 1 is not 2

      2 | test("adds", () => {});
      3 | test("logs <failure/>", () => { console.log("<failure/> & ]]&gt;"); });
    > 4 | test("totals up", () => { throw new Error("1 is not 2"); });
        |                                 ^
      5 | test.skip("later", () => {});
      6 | test.fail("known", () => { throw new Error("known"); });
      7 | test("flaky", ({}, info) => { if (!info.retry) throw new Error("first"); });
        at /project/cart.spec.js:4:33

    Error Context: test-results/cart-totals-up-retry1/error-context.md
]]>
</error>
</testcase>
<testcase name="later" classname="cart.spec.js">
<properties>
<property name="skip" value="">
</property>
</properties>
<skipped>
</skipped>
</testcase>
<testcase name="known" classname="cart.spec.js" time="0.017">
<properties>
<property name="fail" value="">
</property>
</properties>
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/cart-known/error-context.md]]
]]>
</system-out>
</testcase>
<testcase name="flaky" classname="cart.spec.js" time="0.024">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/cart-flaky/error-context.md]]
]]>
</system-out>
</testcase>
</testsuite>
</testsuites>