- name: a-finding-of-several-lines-is-known-by-all
  files: {a.js: "try {\n  warm()\n} catch {}\n"}
  spec: |
    baseline: verify.baseline
    checks: [{id: a, type: pattern_absent, glob: '*.js', patterns: ['try \{[^}]*\} catch \{\}']}]
  first: [--update-baseline]
  then: printf 'try {\n  charge()\n} catch {}\n' > a.js
  exit: 1
- name: known-findings-follow-a-renamed-file-but-not-a-copy
  files: {a.py: "print(1)\n", b.py: "print(2)\n"}
  spec: |
    baseline: verify.baseline
    checks: [{id: a, type: pattern_absent, glob: '*.py', patterns: ['print\(']}]
  first: [--update-baseline]
  then: mv a.py moved.py && cp b.py copy.py
  exit: 1
  findings: {a: ["copy.py:1"]}
- name: a-moved-file-may-have-any-name
  spec: |
    baseline: verify.baseline
    checks: [{id: a, type: pattern_absent, glob: '*.py', patterns: [FIXME]}]
  setup: echo FIXME > "$(printf 'caf\351.py')"
  first: [--update-baseline]
  then: mv caf*.py cafe.py
  exit: 0
