- name: common-names-of-secrets-and-passwords-in-urls
  env:
    DATABASE_URL: "postgres://app:made-up-01@db/shop"
    GH_PAT: made-up-02
    NPM_AUTH: made-up-03
    DB_PASSWD: made-up-04
    APIKEY: made-up-05
    STRIPE_KEY_LIVE: made-up-06
    COMPASS: points-north
  checks: [{id: a, command: 'echo $DATABASE_URL $GH_PAT $NPM_AUTH $DB_PASSWD $APIKEY $STRIPE_KEY_LIVE $COMPASS; false'}]
  args: [--live]
  exit: 1
  says: [points-north, "@db/shop"]
  never_says: [made-up-0]
- name: a-secret-that-is-escaped-or-shortened
  env: {DB_PASSWORD: 'madeup@x/y"55', API_TOKEN: abcdMADEUP0123456789zyxwvutsrqponMADEUPz}
  files: {log: "db://app:madeup%40x%2Fy%2255@db {\"password\": \"madeup@x/y\\\"55\"}\nassert 'abcdMADEUP01...rqponMADEUPz' == 'x'\n"}
  checks: [{id: a, command: "cat log; false"}]
  exit: 1
  never_says: [madeup, MADEUP]
- name: a-common-word-as-password-spoils-no-path
  env: {POSTGRES_PASSWORD: postgres}
  files: {db/postgres.py: "FIXME\n"}
  checks: [{id: a, type: pattern_absent, glob: "db/*", patterns: [FIXME]}]
  exit: 1
  findings: {a: ["db/postgres.py:1"]}
