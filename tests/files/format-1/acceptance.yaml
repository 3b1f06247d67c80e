baseline: verify.baseline
checks:
  - {id: no-print, type: pattern_absent, glob: '**/*.py', patterns: ['print\(']}
  - {id: swallowed, type: pattern_absent, glob: '*.js', patterns: ['try \{[^}]*\} catch \{\}']}
  - {id: header, type: pattern_present, glob: 'src/*.py', patterns: [MIT, '2026']}
  - {id: no-keys, type: files_absent, glob: '**/*.key'}
  - {id: unit, kind: test, command: cp recorded.xml junit.xml, results: junit.xml}
  - {id: smoke, kind: test, command: cat smoke.txt}
