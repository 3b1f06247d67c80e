<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="5" failures="1" disabled="1" errors="0" time="0" timestamp="2026-12-29T05:04:56.315" name="AllTests">
  <testsuite name="Pass" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-29T05:04:56.315">
    <testcase name="Adds" file="gt.cpp" line="3" status="run" result="completed" time="0" timestamp="2026-12-29T05:04:56.315" classname="Pass" />
    <testcase name="Removes" file="gt.cpp" line="4" status="run" result="completed" time="0" timestamp="2026-12-29T05:04:56.315" classname="Pass" />
  </testsuite>
  <testsuite name="Fail" tests="1" failures="1" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-29T05:04:56.315">
    <testcase name="TotalsUp" file="gt.cpp" line="6" status="run" result="completed" time="0" timestamp="2026-12-29T05:04:56.315" classname="Fail">
      <failure message="gt.cpp:6&#x0A;Expected equality of these values:&#x0A;  1&#x0A;  2" type=""><![CDATA[gt.cpp:6
Expected equality of these values:
  1
  2]]></failure>
    </testcase>
  </testsuite>
  <testsuite name="Skip" tests="1" failures="0" disabled="0" skipped="1" errors="0" time="0" timestamp="2026-12-29T05:04:56.315">
    <testcase name="Later" file="gt.cpp" line="7" status="run" result="skipped" time="0" timestamp="2026-12-29T05:04:56.315" classname="Skip">
      <skipped message="gt.cpp:7&#x0A;"><![CDATA[gt.cpp:7
]]></skipped>
    </testcase>
  </testsuite>
  <testsuite name="Off" tests="1" failures="0" disabled="1" skipped="0" errors="0" time="0" timestamp="1970-01-01T00:00:00.000">
    <testcase name="DISABLED_Later" file="gt.cpp" line="8" status="notrun" result="suppressed" time="0" timestamp="1970-01-01T00:00:00.000" classname="Off" />
  </testsuite>
</testsuites>
