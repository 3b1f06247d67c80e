- name: files-outside-a-sparse-checkout-block
  git: {api/b.py: "FIXME\n", web/a.py: "ok\n"}
  setup: git sparse-checkout set web
  checks:
    - {id: a, type: pattern_absent, glob: "**/*.py", patterns: [FIXME]}
    - {id: b, type: pattern_absent, glob: "**/*.py", patterns: [FIXME], files: git}
    - {id: c, type: pattern_absent, glob: "web/*.py", patterns: [FIXME]}
  exit: 1
  status: {a: blocked, b: blocked, c: pass}
  says: [api/b.py]
- name: when-nothing-differs-everything-runs
  git: {src/a.py: "FIXME\n"}
  checks: &fixme [{id: a, type: pattern_absent, glob: "src/*.py", patterns: [FIXME]}, {id: b, command: "true"}]
  args: [--changed, HEAD]
  exit: 1
  findings: {a: ["src/a.py:1"]}
- name: a-change-that-empties-a-glob
  git: {src/a.py: "ok\n"}
  setup: git mv src app
  checks: *fixme
  args: [--changed, HEAD]
  exit: 1
- name: a-change-that-git-was-told-to-overlook
  git: {src/a.py: "ok\n", notes: ""}
  setup: git update-index --assume-unchanged src/a.py && echo FIXME > src/a.py && echo more > notes
  checks: *fixme
  args: [--changed, HEAD]
  exit: 1
- name: a-command-cannot-vouch-for-half-a-staged-file
  git: {a.txt: "ok\n"}
  setup: echo BAD > a.txt && git add a.txt && echo fine > a.txt
  checks: [{id: a, command: "! grep BAD a.txt"}, {id: b, command: "true", when: ["*.md"]}]
  args: [--staged]
  exit: 1
  status: {a: blocked, b: skip}
  says: [a.txt]
- name: another-worktree-is-not-the-project
  git: {a.py: "FIXME\n"}
  setup: git worktree add -q .agent/worktrees/x -b x && echo ok > a.py
  spec: "files: git\nchecks: [{id: a, type: pattern_absent, glob: '**/*.py', patterns: [FIXME]}]"
  exit: 0
