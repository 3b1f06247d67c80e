<testsuite name="Mocha Tests" tests="4" failures="0" errors="1" skipped="1" timestamp="Tue, 29 Dec 2026 05:04:56 GMT" time="0.012">
<testcase classname="cart" name="adds" file="/project/test/cart.js" time="0"/>
<testcase classname="cart" name="logs &#x3C;failure/&#x3E;" file="/project/test/cart.js" time="0.007"/>
<testcase classname="cart" name="totals up" file="/project/test/cart.js" time="0"><failure>1 is not 2
Error: 1 is not 2
    at Context.&#x3C;anonymous&#x3E; (test/cart.js:3:31)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
<testcase classname="cart" name="later" file="/project/test/cart.js" time="0"><skipped/></testcase>
</testsuite>
