# Checks Mesa's rules in one job. The image is yours to build: Debian 12 with Surefold installed,
# and Python 3.
rules-check:
  image: $SUREFOLD_IMAGE
  variables:
    CHECK: >-
      surefold check src/compiler/nir/nir_opt_algebraic.py
      --cache surefold.db --baseline known-rules.json
  cache:
    key: surefold
    paths: [surefold.db]
    when: always
  script:
    - $CHECK --format html -o rules.html > /dev/null || true
    - $CHECK --format junit -o rules.xml
  artifacts:
    when: always
    paths: [rules.html]
    reports:
      junit: rules.xml
