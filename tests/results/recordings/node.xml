<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="cart" time="0.061946" disabled="0" errors="0" tests="5" failures="2" skipped="2" hostname="localhost">
		<testcase name="adds" time="0.000899" classname="test"/>
		<testcase name="logs &lt;failure/>" time="0.058847" classname="test"/>
		<testcase name="totals up" time="0.000436" classname="test" failure="1 is not 2">
			<failure type="testCodeFailure" message="1 is not 2">
[Error [ERR_TEST_FAILURE]: 1 is not 2] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: 1 is not 2
      at TestContext.&lt;anonymous> (/project/cart.test.js:4:33)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Suite.processPendingSubtests (node:internal/test_runner/test:526:7)
}
			</failure>
		</testcase>
		<testcase name="later" time="0.000150" classname="test">
			<skipped type="skipped" message="true"/>
		</testcase>
		<testcase name="known" time="0.000105" classname="test" failure="known">
			<skipped type="todo" message="true"/>
			<failure type="testCodeFailure" message="known">
[Error [ERR_TEST_FAILURE]: known] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: known
      at TestContext.&lt;anonymous> (/project/cart.test.js:6:34)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Suite.processPendingSubtests (node:internal/test_runner/test:526:7)
}
			</failure>
		</testcase>
	</testsuite>
	<!-- tests 5 -->
	<!-- suites 1 -->
	<!-- pass 2 -->
	<!-- fail 1 -->
	<!-- cancelled 0 -->
	<!-- skipped 1 -->
	<!-- todo 1 -->
	<!-- duration_ms 1095.92088 -->
</testsuites>
