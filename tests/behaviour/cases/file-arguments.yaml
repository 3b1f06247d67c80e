- name: a-command-gets-its-files-as-words
  files: {"a b.md": "", "-n.md": "", "$(touch made).md": "", docs/ñ.md: "", skip/x.md: "", a.txt: ""}
  checks:
    - id: a
      glob: "**/*.md"
      exclude: [skip]
      command: 'n=0; for f in {files}; do test -f "$f" && cat "$f" && n=$((n + 1)); done; echo "saw $n"'
      output_present: [saw 4]
  exit: 0
  absent: [made]
- name: only-the-changed-ones
  git: {old.md: "BAD\n", edited.md: "ok\n", gone.md: "", a.py: "BAD\n"}
  files: {edited.md: "fine\n"}
  setup: rm gone.md
  checks:
    - {id: a, glob: "*.md", command: "cat {files}", output_present: [fine], output_absent: [BAD]}
    - {id: b, glob: "*.py", command: "! grep BAD {files}"}
  args: [--changed, HEAD]
  exit: 0
  status: {a: pass, b: skip}
- name: more-files-than-one-command-line-holds
  setup: |
    long=$(printf 'x%.0s' $(seq 200)) && mkdir -p "$long/$long" && cd "$long/$long"
    seq 600 | sed 's/$/.txt/' | xargs touch && echo BAD > 599.txt
  checks: [{id: a, glob: "**/*.txt", command: "cat {files}", output_present: [BAD]}]
  exit: 0
- name: no-file-is-no-pass
  checks: [{id: a, glob: "*.md", command: "cat {files}"}, {id: b, glob: "*.md", command: "false {files}", allow_empty: true}]
  exit: 1
  status: {a: fail, b: pass}
- name: files-are-named-from-the-commands-folder
  files: {web/src/a.js: "here\n"}
  checks: [{id: a, cwd: web, glob: "web/**/*.js", command: "cat {files}", output_present: [here]}]
  exit: 0
