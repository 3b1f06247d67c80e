# What the job has where the spec's `gitlab` key is silent.
rules:
  # GitLab leaves a job without rules out of a merge request's pipeline, which can then pass without it.
  - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  - when: on_success
