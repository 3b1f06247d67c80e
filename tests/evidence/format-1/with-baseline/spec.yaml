name: demo
baseline: known.txt
checks:
  - id: tests
    kind: test
    command: echo '<testsuite><testcase name="adds"/></testsuite>' > junit.xml
    results: junit.xml
  - {id: clean, type: pattern_absent, glob: 'src/*.py', patterns: ['x = \d'], show_lines: true}
  - {id: doubted, required: false, command: "pytest() { echo '1 failed in 0.01s'; }; pytest"}
  - {id: look, type: manual}
