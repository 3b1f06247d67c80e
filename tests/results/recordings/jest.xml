<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="4" failures="1" errors="0" time="2.902">
  <testsuite name="undefined" errors="0" failures="1" skipped="1" timestamp="2026-12-29T05:04:53" time="1.664" tests="4">
    <testcase classname=" adds" name=" adds" time="0.01">
    </testcase>
    <testcase classname=" logs &lt;failure/&gt;" name=" logs &lt;failure/&gt;" time="0.04">
    </testcase>
    <testcase classname=" totals up" name=" totals up" time="0">
      <failure>Error: 1 is not 2
    at Object.&lt;anonymous&gt; (/project/cart.test.js:3:33)
    at Promise.finally.completed (/project/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/project/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusTest (/project/node_modules/jest-circus/build/jestAdapterInit.js:1167:40)
    at _runTestInContext (/project/node_modules/jest-circus/build/jestAdapterInit.js:1103:3)
    at runTestWithContext (/project/node_modules/jest-circus/build/jestAdapterInit.js:996:5)
    at _runTestsForDescribeBlockOnce (/project/node_modules/jest-circus/build/jestAdapterInit.js:1008:11)
    at _runTestsForDescribeBlock (/project/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at run (/project/node_modules/jest-circus/build/jestAdapterInit.js:789:3)
    at runAndTransformResultsToJestFormat (/project/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (/project/node_modules/jest-circus/build/runner.js:111:19)
    at runTestInternal (/project/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/project/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
    <testcase classname=" later" name=" later" time="0">
      <skipped/>
    </testcase>
    <testcase classname=" known" name=" known" time="0">
    </testcase>
  </testsuite>
</testsuites>