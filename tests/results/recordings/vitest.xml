<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="6" failures="1" errors="0" time="0.124472681">
    <testsuite name="cart.test.js" timestamp="2026-12-29T05:04:00.997Z" hostname="localhost" tests="6" failures="1" errors="0" skipped="2" time="0.124472681">
        <testcase classname="cart.test.js" name="adds" time="0.036142264">
        </testcase>
        <testcase classname="cart.test.js" name="logs &lt;failure/&gt;" time="0.022020069">
            <system-out>
&lt;failure/&gt; &amp; ]]&gt;

            </system-out>
        </testcase>
        <testcase classname="cart.test.js" name="totals up" time="0.063523625">
            <failure message="1 is not 2" type="Error">
Error: 1 is not 2
 ❯ cart.test.js:5:33
            </failure>
        </testcase>
        <testcase classname="cart.test.js" name="later" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.js" name="known" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.js" name="flaky" time="0.001169114">
        </testcase>
    </testsuite>
</testsuites>
