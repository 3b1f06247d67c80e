- name: large-files
  files: {big.bin: {repeat: x, times: 2001}, edge.bin: {repeat: x, times: 2000}}
  checks: [{id: a, type: files_absent, glob: "**/*", larger_than: 2 kB}]
  exit: 1
  findings: {a: [big.bin]}
- name: rules-on-paths
  files: {src/good_name.py: "", src/BadName.py: "", "src/with blank.py": ""}
  checks: [{id: a, type: files_absent, glob: "**/*.py", case_sensitive: true, path_patterns: ['[A-Z][^/]*$', '\s']}]
  exit: 1
  findings: {a: [src/BadName.py, src/with blank.py]}
- name: a-companion-for-each-file
  files: {go.mod: "", README.md: "", api/go.mod: "", web/go.mod: "", web/README.md: "", src/cart.py: "", src/mail.py: "", tests/test_cart.py: ""}
  checks:
    - {id: a, type: files_exist, for_each: "**/go.mod", paths: ["{dir}/README.md"]}
    - {id: b, type: files_exist, for_each: "src/*.py", paths: ["tests/test_{stem}.py"]}
  exit: 1
  findings: {a: [api/go.mod], b: [src/mail.py]}
  shows: [api/README.md, tests/test_mail.py]
- name: a-hint-for-each-pattern
  files: {a.md: "the back-end\n"}
  checks:
    - id: a
      type: pattern_absent
      glob: "*.md"
      patterns: [{pattern: back-end, hint: Write backend}, {pattern: e-mail, hint: Write email}, very]
  exit: 1
  shows: [Write backend]
  never_says: [Write email]
