<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="deno test" tests="4" failures="1" errors="0" time="0.032">
    <testsuite name="./cart_test.js" tests="4" disabled="1" errors="0" failures="1">
        <testcase name="adds" classname="./cart_test.js" time="0.000" line="1" col="6">
        </testcase>
        <testcase name="logs &lt;failure/&gt;" classname="./cart_test.js" time="0.001" line="2" col="6">
        </testcase>
        <testcase name="totals up" classname="./cart_test.js" time="0.003" line="3" col="6">
            <failure message="Uncaught Error: 1 is not 2">Error: 1 is not 2
Deno.test(&quot;totals up&quot;, () =&gt; { throw new Error(&quot;1 is not 2&quot;); });
                                     ^
    at file:///project/cart_test.js:3:38</failure>
        </testcase>
        <testcase name="later" classname="./cart_test.js" time="0.000" line="4" col="11">
            <skipped/>
        </testcase>
    </testsuite>
</testsuites>
