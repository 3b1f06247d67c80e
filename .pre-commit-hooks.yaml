# `args` are those of `verifygen export`. Both hooks always run, since a new verifygen also makes files stale.
# Without `stages` they would run at every hook that is installed, such as post-checkout.
- id: verifygen-export
  name: Regenerate the verifiers
  description: Rewrites stale verifiers, which stops the commit until they are staged.
  entry: verifygen export
  args: [.]
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: verifygen-check
  name: Check that the verifiers are fresh
  description: Fails with a diff if a verifier is stale or missing, and writes nothing.
  entry: verifygen export --check
  args: [.]
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
