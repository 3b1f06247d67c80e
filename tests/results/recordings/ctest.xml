<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="(empty)"
	tests="5"
	failures="1"
	disabled="1"
	skipped="1"
	hostname="localhost"
	time="0"
	timestamp="2026-12-29T04:44:30"
	>
	<testcase name="adds" classname="adds" time="0.0165953" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="logs" classname="logs" time="0.0251766" status="run">
		<system-out>&lt;failure/&gt;
</system-out>
	</testcase>
	<testcase name="totals_up" classname="totals_up" time="0.0216643" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
	<testcase name="later" classname="later" time="0.044852" status="notrun">
		<skipped message="SKIP_RETURN_CODE=1"/>
		<system-out></system-out>
	</testcase>
	<testcase name="off" classname="off" time="0" status="disabled">
		<system-out>Disabled</system-out>
	</testcase>
</testsuite>
