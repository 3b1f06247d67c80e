<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="bun test" tests="5" assertions="0" failures="1" skipped="2" time="0.450670034">
  <testsuite name="cart.test.js" file="cart.test.js" tests="5" assertions="0" failures="1" skipped="2" time="0.121567402" hostname="localhost" timestamp="2026-12-29T05:05:35.169Z">
    <testcase name="adds" classname="" time="0.000092" file="cart.test.js" line="1" assertions="0" />
    <testcase name="logs &lt;failure/&gt;" classname="" time="0.000131" file="cart.test.js" line="2" assertions="0" />
    <testcase name="totals up" classname="" time="0.000681" file="cart.test.js" line="3" assertions="0">
      <failure type="Error" message="1 is not 2">Error: 1 is not 2&#10;      at cart.test.js:3:55&#10;</failure>
    </testcase>
    <testcase name="later" classname="" time="0" file="cart.test.js" line="4" assertions="0">
      <skipped />
    </testcase>
    <testcase name="known" classname="" time="0" file="cart.test.js" line="5" assertions="0">
      <skipped message="TODO" />
    </testcase>
  </testsuite>
</testsuites>
