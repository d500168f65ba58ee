# npx redocly lint --config .config/redocly.yaml
telemetry: off
apis:
  parlor:
    root: ../openapi/openapi.json
plugins:
  - ./redocly-renderings.js
extends:
  - recommended-strict
rules:
  # The project has no licence yet, and the spec must not claim one.
  info-license: off
  # Everyone runs a server of their own, and it starts on localhost.
  no-server-example.com: off
  operation-description: error
  no-invalid-media-type-examples: error
  no-invalid-parameter-examples: error
  no-invalid-schema-examples: error
