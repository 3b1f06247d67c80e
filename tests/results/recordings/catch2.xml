<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="c3" errors="0" failures="1" skipped="1" tests="5" hostname="localhost" time="0.001" timestamp="2026-12-29T05:04:56Z">
    <properties>
      <property name="random-seed" value="4203429785"/>
      <property name="filters" value="[pass],[fail],[skip],[xfail]"/>
    </properties>
    <testcase classname="c3.global" name="later" time="0.000" status="run">
      <skipped type="SKIP">
SKIPPED
at c3.cpp:11
      </skipped>
    </testcase>
    <testcase classname="c3.global" name="adds" time="0.000" status="run"/>
    <testcase classname="c3.global" name="totals up" time="0.000" status="run">
      <failure message="1 == 2" type="CHECK">
FAILED:
  CHECK( 1 == 2 )
at c3.cpp:7
      </failure>
    </testcase>
    <testcase classname="c3.global" name="known" time="0.000" status="run">
      <skipped message="TEST_CASE tagged with !mayfail"/>
      <failure message="1 == 2" type="CHECK">
FAILED:
  CHECK( 1 == 2 )
at c3.cpp:8
      </failure>
    </testcase>
    <testcase classname="c3.global" name="removes" time="0.000" status="run"/>
    <system-out/>
    <system-err/>
  </testsuite>
</testsuites>
