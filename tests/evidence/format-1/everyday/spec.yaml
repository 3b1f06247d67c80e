name: everyday
exclude: [vendor]
checks:
  - id: tests
    name: Tests pass
    kind: test
    command: echo '2 passed in 0.01s' | tee test.log
    targeted: echo '1 passed in 0.01s' {tests}
    output_present: passed
    tags: [fast]
    timeout: 30
  - id: build
    command: mkdir -p src/build && echo 1 > src/build/made.js && echo 1 > stamp.dat
    requires: [sh]
  - {id: inferred, command: "pytest --version >/dev/null 2>&1 || true", required: false}
  - {id: docs, type: files_exist, paths: [notes.txt]}
  - {id: no-env, type: files_absent, paths: [.env]}
  - {id: clean, type: pattern_absent, glob: '**/*.py', patterns: ['\btodo\b'], allow: [fine]}
  - {id: named, type: pattern_present, glob: 'src/*.py', patterns: ['x = \d']}
  - {id: wish, type: pattern_absent, glob: '**/*.py', patterns: ['x = 1'], required: false}
  - {id: deploy, command: 'true', requires: [no-such-tool], required: false, needs: [build]}
  - {id: look, type: manual, description: Look at the café page.}
